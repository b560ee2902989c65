using System;

namespace Tidelock
{
    /// <summary>
    /// The thunks of this process by method id, each made at its first use. Any thread may use it.
    /// </summary>
    internal static class ThunkTable
    {
        private static readonly object Sync = new object();
        private static volatile Thunk?[] thunks = new Thunk?[256];

        /// <summary>Gives the table, with that method's thunk in it.</summary>
        public static Thunk?[] Including(int id)
        {
            Thunk?[] table = thunks;
            if (id < table.Length && table[id] != null) return table;

            HostMethod method = MethodRegistry.Get(id);
            string? problem = method.Problem
                ?? (method.TypeParameterCount > 0 ? "it needs type arguments" : null);
            if (problem != null) throw new NotSupportedException($"cannot call {method}: {problem}");

            // Outside the lock, since compiling may run a static constructor.
            Thunk thunk = CodeSource.Current.MakeThunk(method);
            lock (Sync)
            {
                table = thunks;
                if (id >= table.Length) Array.Resize(ref table, id * 2);
                table[id] ??= thunk;
                return thunks = table;
            }
        }

        /// <summary>Gives the table, with another thunk for a method that has one.</summary>
        public static Thunk?[] Replace(int id, Thunk thunk)
        {
            lock (Sync)
            {
                thunks[id] = thunk;
                return thunks;
            }
        }
    }
}
