using System;
using System.Collections;

namespace Tidelock
{
    /// <summary>The state of a coroutine, as <c>coroutine.status</c> gives it.</summary>
    public enum LuaThreadStatus
    {
        /// <summary>It has not started, or it has yielded.</summary>
        Suspended,

        /// <summary>It is the one that is running.</summary>
        Running,

        /// <summary>It has resumed another coroutine.</summary>
        Normal,

        /// <summary>It has returned or failed.</summary>
        Dead,
    }

    /// <summary>
    /// A Lua coroutine that C# holds. As an <see cref="IEnumerator"/> it gives the first value of each yield,
    /// and null for each step that it spends awaiting or waiting.
    /// </summary>
    public class LuaThread : LuaBase, IEnumerator
    {
        private object? current;

        internal LuaThread(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>Its state now.</summary>
        public LuaThreadStatus Status => (LuaThreadStatus)Host.Call<LuaBase, int>(Builtin.ThreadStatus, this);

        object? IEnumerator.Current => current;

        /// <summary>Runs the coroutine until it yields or returns.</summary>
        /// <param name="args">
        /// The arguments of its function at first, and later the results of its yield.
        /// </param>
        /// <returns>What it yields or returns.</returns>
        /// <exception cref="LuaException">It fails, or is not suspended.</exception>
        public object[] Resume(params object?[]? args)
        {
            args ??= Array.Empty<object>();
            var all = new object?[1 + args.Length];
            all[0] = this;
            args.CopyTo(all, 1);
            return Host.CallValues(null, Builtin.Resume, all);
        }

        bool IEnumerator.MoveNext()
        {
            current = null;
            current = Host.Call<LuaBase, object?>(Builtin.Step, this);
            return Status != LuaThreadStatus.Dead;
        }

        void IEnumerator.Reset() => throw new NotSupportedException("a coroutine cannot start again");
    }
}
