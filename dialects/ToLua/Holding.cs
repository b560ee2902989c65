namespace Tidelock.ToLua
{
    /// <summary>ToLua's rules for holding a table, a function or a thread.</summary>
    internal static class Holding
    {
        public static bool IsAlive(LuaBase? value) =>
            value != null && value.Reference != 0 && !value.Host.IsClosed;

        public static bool AreSame(LuaBase? a, LuaBase? b) => IsAlive(a) ? a!.Equals(b) : !IsAlive(b);

        public static void Release(LuaBase value, ref int extraHolders)
        {
            if (extraHolders > 0) extraHolders--;
            else value.Dispose();
        }
    }
}
