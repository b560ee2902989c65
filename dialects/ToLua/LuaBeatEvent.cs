using System;

namespace Tidelock.ToLua
{
    /// <summary>A Lua <c>event</c>, such as <c>UpdateBeat</c>, as C# sees it.</summary>
    public sealed class LuaBeatEvent : IDisposable
    {
        private readonly LuaTable table;

        /// <summary>Holds the table until disposed.</summary>
        public LuaBeatEvent(LuaTable table) => this.table = table.Cast<LuaTable>();

        /// <summary>Adds a listener, which gets <paramref name="obj"/> first unless that is null.</summary>
        public void Add(LuaFunction func, LuaTable? obj) => table.Call("Add", table, func, obj);

        /// <summary>Removes the listener that was added with the same two.</summary>
        public void Remove(LuaFunction func, LuaTable? obj) => table.Call("Remove", table, func, obj);

        /// <summary>Lets go of the table.</summary>
        public void Dispose() => table.Dispose();
    }
}
