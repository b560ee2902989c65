using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// Reads and overwrites numbers and booleans that a table has by name. Nothing here throws while it has
    /// the gate or calls back, so it needs no handler, nor the collector's leave. Any thread may use it.
    /// </summary>
    internal static unsafe class QuickEntries
    {
        /// <summary>On success the value is in <paramref name="slot"/>.</summary>
        public static bool TryGet(LuaBase table, string name, int type, long* slot) =>
            Try(table, name, type, slot, isWrite: false);

        public static bool TrySet(LuaBase table, string name, int type, long* slot) =>
            Try(table, name, type, slot, isWrite: true);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool Try(LuaBase table, string name, int type, long* slot, bool isWrite)
        {
            Host host = table.Host;
            host.Enter();
            int reference = table.Reference;
            int text = host.Text.FindHeld(name);
            bool isDone = reference != 0 && text >= 0
                && Core.TryEntry(host.Env, reference, text, isWrite ? -type : type, slot);
            host.Exit();
            return isDone;
        }
    }
}
