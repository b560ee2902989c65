using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Tidelock
{
    /// <summary>
    /// A Lua table that C# holds. Reads and writes obey its metatable. A value that does not convert, like
    /// any Lua error, gives a <see cref="LuaException"/>.
    /// </summary>
    public partial class LuaTable : LuaBase
    {
        internal LuaTable(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>What Lua's <c>#</c> gives.</summary>
        public int Length => Host.Call<LuaBase, int>(Builtin.Length, this);

        /// <summary>The value at a path such as <c>"a.b.c"</c>, or null for nil.</summary>
        [AllowNull]
        public object this[string field]
        {
            get => GetInPath<object>(field);
            set => SetInPath(field, value);
        }

        /// <summary>The value under a key, or null for nil.</summary>
        [AllowNull]
        public object this[object field]
        {
            get => Get<object>(field);
            set => Set(field, value);
        }

        /// <summary>
        /// Reads the value under a key. Nil gives null, or an error if the type has no null.
        /// </summary>
        public TValue Get<TValue>(string key) => Calls.GetNamed<TValue>(this, key);

        /// <inheritdoc cref="Get{TValue}(string)"/>
        public TValue Get<TValue>(long key) => Calls.GetEntry<long, TValue>(this, key);

        /// <inheritdoc cref="Get{TValue}(string)"/>
        public TValue Get<TValue>(object key) => Calls.GetEntry<object, TValue>(this, key);

        /// <inheritdoc cref="Get{TValue}(string)"/>
        public TValue Get<TKey, TValue>(TKey key) => Calls.GetEntry<TKey, TValue>(this, key);

        /// <inheritdoc cref="Get{TValue}(string)"/>
        public void Get<TKey, TValue>(TKey key, out TValue value) =>
            value = Calls.GetEntry<TKey, TValue>(this, key);

        /// <summary>Writes the value under a key. Null removes the entry.</summary>
        public void Set<TKey, TValue>(TKey key, TValue value) => Calls.SetEntry(this, key, value);

        /// <inheritdoc cref="Set{TKey, TValue}"/>
        public void Set<TValue>(string key, TValue value) => Calls.SetNamed(this, key, value);

        /// <summary>Reads the value at a path such as <c>"a.b.c"</c>.</summary>
        public T GetInPath<T>(string path) => Host.Call<LuaBase, string, int, T>(
            Builtin.GetInPath, this, Path(path), Codec<T>.Instance.Type.Id);

        /// <summary>Writes the value at a path such as <c>"a.b.c"</c>.</summary>
        public void SetInPath<T>(string path, T val) =>
            Host.Call<LuaBase, string, T, Nothing>(Builtin.SetInPath, this, Path(path), val);

        /// <summary>Whether the value under a key is not nil.</summary>
        public bool ContainsKey<TKey>(TKey key) => Contains(this, key);

        /// <summary>
        /// Visits each entry whose key is a <typeparamref name="TKey"/>. It works on a snapshot, so the
        /// action may change the table.
        /// </summary>
        public void ForEach<TKey, TValue>(Action<TKey, TValue> action)
        {
            if (action == null) throw new ArgumentNullException(nameof(action));
            using var entries = TableSnapshot<TKey, TValue>.Of(this);
            for (int i = 0; i < entries.Count; i++) action(entries.Keys[i], entries.Values[i]);
        }

        /// <summary>The keys that the table has now.</summary>
        public IEnumerable GetKeys() => GetKeys<object>();

        /// <summary>The keys of one type that the table has now.</summary>
        public IEnumerable<T> GetKeys<T>() =>
            Host.Call<LuaBase, int, T[]>(Builtin.Entries, this, Codec<T>.Instance.Type.Id);

        /// <summary>Sets the metatable, or with null removes it.</summary>
        public void SetMetaTable(LuaTable? metaTable) =>
            Host.Call<LuaBase, LuaBase?, Nothing>(Builtin.SetMetaTable, this, metaTable);

        internal static bool Contains<TKey>(LuaBase table, TKey key) =>
            table.Host.Call<LuaBase, TKey, bool>(Builtin.Contains, table, key);

        private static string Path(string? path) => path ?? throw new ArgumentNullException(nameof(path));
    }
}
