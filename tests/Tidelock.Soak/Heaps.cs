namespace Tidelock.Soak;

readonly record struct Heaps(long Lua, long Managed)
{
    const int LuaMargin = 32 * 1024;
    const int ManagedMargin = 128 * 1024;

    public static Heaps Of(LuaEnv env) => new(env.MemoryBytes, GC.GetTotalMemory(forceFullCollection: true));

    public bool AreBackAt(Heaps before, string title)
    {
        bool areBack = Lua - before.Lua <= LuaMargin && Managed - before.Managed <= ManagedMargin;
        Console.WriteLine($"{(areBack ? "" : "FAIL: ")}{title}: Lua {before.Lua} -> {Lua} bytes, "
            + $"managed {before.Managed} -> {Managed} bytes");
        return areBack;
    }
}
