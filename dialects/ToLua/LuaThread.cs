using System;

namespace Tidelock.ToLua
{
    /// <summary>How a coroutine came back from being resumed.</summary>
    public enum LuaThreadStatus
    {
        /// <summary>It returned.</summary>
        LUA_OK,

        /// <summary>It yielded.</summary>
        LUA_YIELD,
    }

    /// <summary>A Lua coroutine with ToLua's methods.</summary>
    public sealed class LuaThread : Tidelock.LuaThread, IDisposable
    {
        private int extraHolders;

        internal LuaThread(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>A label for the game's own use.</summary>
        public string? name { get; set; }

        /// <summary>Whether it can still be used.</summary>
        public bool IsAlive => Holding.IsAlive(this);

        /// <summary>Whether both hold one Lua value. One that is disposed equals null.</summary>
        public static bool operator ==(LuaThread? a, LuaThread? b) => Holding.AreSame(a, b);

        /// <summary>The opposite of <c>==</c>.</summary>
        public static bool operator !=(LuaThread? a, LuaThread? b) => !Holding.AreSame(a, b);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => base.Equals(obj);

        /// <inheritdoc/>
        public override int GetHashCode() => base.GetHashCode();

        /// <summary>The state that it belongs to.</summary>
        public LuaState? GetLuaState() => ToLuaFront.Of(this).State;

        /// <summary>Makes it outlast one more <see cref="Dispose"/>.</summary>
        public void AddRef() => extraHolders++;

        /// <summary>Lets go of the Lua value, once each <see cref="AddRef"/> has been matched.</summary>
        public new void Dispose() => Holding.Release(this, ref extraHolders);

        /// <summary>Runs it until it yields or returns.</summary>
        /// <returns>A <see cref="LuaThreadStatus"/>. A failure throws.</returns>
        public int Resume() => Finish(Begin(), out Nothing _);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<T1>(T1 a1) => Finish(Begin().With(a1), out Nothing _);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<T1, T2>(T1 a1, T2 a2) => Finish(Begin().With(a1).With(a2), out Nothing _);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<T1, T2, T3>(T1 a1, T2 a2, T3 a3) =>
            Finish(Begin().With(a1).With(a2).With(a3), out Nothing _);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<TResult>(out TResult result) => Finish(Begin(), out result);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<T1, TResult>(T1 a1, out TResult result) => Finish(Begin().With(a1), out result);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<T1, T2, TResult>(T1 a1, T2 a2, out TResult result) =>
            Finish(Begin().With(a1).With(a2), out result);

        /// <inheritdoc cref="Resume()"/>
        public int Resume<T1, T2, T3, TResult>(T1 a1, T2 a2, T3 a3, out TResult result) =>
            Finish(Begin().With(a1).With(a2).With(a3), out result);

        private static int Finish<TResult>(LuaFunction resume, out TResult result)
        {
            using (resume)
            {
                resume.PCall();
                int status = resume.CheckValue<int>();

                // As in ToLua, only a yield gives a value.
                bool hasValue = status == (int)LuaThreadStatus.LUA_YIELD
                    && typeof(TResult) != typeof(Nothing);
                result = hasValue ? resume.CheckValue<TResult>() : default!;
                resume.EndPCall();
                return status;
            }
        }

        private LuaFunction Begin() => ToLuaFront.Of(this).Helper("resume").Begin().With<LuaBase>(this);
    }
}
