using System;

namespace Tidelock.ToLua
{
    /// <summary>A Lua function with ToLua's methods.</summary>
    public sealed partial class LuaFunction : Tidelock.LuaFunction, IDisposable
    {
        private int extraHolders;

        internal LuaFunction(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>A label for the game's own use.</summary>
        public string? name { get; set; }

        /// <summary>Whether it can still be used.</summary>
        public bool IsAlive => Holding.IsAlive(this);

        /// <summary>Whether both hold one Lua value. One that is disposed equals null.</summary>
        public static bool operator ==(LuaFunction? a, LuaFunction? b) => Holding.AreSame(a, b);

        /// <summary>The opposite of <c>==</c>.</summary>
        public static bool operator !=(LuaFunction? a, LuaFunction? b) => !Holding.AreSame(a, b);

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

        /// <summary>The function as a delegate, which is the quickest way to call it.</summary>
        public T ToDelegate<T>() where T : class => Cast<T>();

        /// <summary>Calls the function for all of its results. Null if there are none.</summary>
        public object[] LazyCall(params object?[]? args) => base.Call(args);
    }
}
