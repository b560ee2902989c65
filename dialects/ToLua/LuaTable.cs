using System;

namespace Tidelock.ToLua
{
    /// <summary>A Lua table with ToLua's methods.</summary>
#if NET
    [System.Text.Json.Serialization.JsonConverter(typeof(TableJsonConverter))]
#endif
    public sealed partial class LuaTable : Tidelock.LuaTable, IDisposable
    {
        private int extraHolders;

        internal LuaTable(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>A label for the game's own use.</summary>
        public string? name { get; set; }

        /// <summary>Whether it can still be used.</summary>
        public bool IsAlive => Holding.IsAlive(this);

        /// <summary>Whether both hold one Lua value. One that is disposed equals null.</summary>
        public static bool operator ==(LuaTable? a, LuaTable? b) => Holding.AreSame(a, b);

        /// <summary>The opposite of <c>==</c>.</summary>
        public static bool operator !=(LuaTable? a, LuaTable? b) => !Holding.AreSame(a, b);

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

        /// <summary>The value under a key, which is never taken for a path.</summary>
        public new object? this[string key]
        {
            get => Get<object>(key);
            set => Set(key, value);
        }

        /// <summary>The value at a position.</summary>
        public object? this[int key]
        {
            get => Get<object>(key);
            set => Set(key, value);
        }

        /// <summary>Reads the value under a key.</summary>
        public T GetTable<T>(string key) => Get<T>(key);

        /// <summary>Writes the value under a key.</summary>
        public void SetTable<T>(string key, T arg) => Set(key, arg);

        /// <summary>Reads with no metamethod.</summary>
        public TValue RawGet<TKey, TValue>(TKey key) =>
            ToLuaFront.Of(this).Ask<LuaBase, TKey, Nothing, TValue>("rawget", this, key, default);

        /// <summary>Writes with no metamethod.</summary>
        public void RawSet<TKey, TValue>(TKey key, TValue arg) =>
            ToLuaFront.Of(this).Ask<LuaBase, TKey, TValue, Nothing>("rawset", this, key, arg);

        /// <inheritdoc cref="RawGet"/>
        public T RawGetIndex<T>(int index) => RawGet<int, T>(index);

        /// <inheritdoc cref="RawSet"/>
        public void RawSetIndex<T>(int index, T value) => RawSet(index, value);

        /// <summary>Null if the value is no function.</summary>
        public LuaFunction? GetLuaFunction(string key) => Get<object>(key) as LuaFunction;

        /// <inheritdoc cref="GetLuaFunction"/>
        public LuaFunction? RawGetLuaFunction(string key) => RawGet<string, object>(key) as LuaFunction;

        /// <summary>Reads a string, or a number as one.</summary>
        public string? GetStringField(string key) => Get<string>(key);

        /// <summary>Puts a new table under a key.</summary>
        public void AddTable(string key)
        {
            using LuaTable table = Host.Call<LuaTable>(Builtin.NewTable);
            RawSet(key, table);
        }

        /// <summary>Null if it has none.</summary>
        public LuaTable? GetMetaTable() => ToLuaFront.Of(this).Ask<LuaBase, LuaTable>("getmetatable", this);

        /// <summary>The values from 1 to its length.</summary>
        public object[] ToArray()
        {
            var values = new object[Length];
            for (int i = 0; i < values.Length; i++) values[i] = Get<object>(i + 1);
            return values;
        }

        /// <summary>A view of it as a sequence.</summary>
        public LuaArrayTable ToArrayTable() => new LuaArrayTable(this);

        /// <summary>A view of its entries.</summary>
        public LuaDictTable ToDictTable() => new LuaDictTable(this);

        /// <inheritdoc cref="ToDictTable()"/>
        public LuaDictTable<TKey, TValue> ToDictTable<TKey, TValue>() where TKey : notnull =>
            new LuaDictTable<TKey, TValue>(this);
    }
}
