using System;
using System.Collections;
using System.Collections.Generic;

namespace Tidelock.ToLua
{
    /// <summary>A table seen as a sequence from 1.</summary>
    public sealed class LuaArrayTable : IDisposable, IEnumerable<object>
    {
        private readonly LuaTable table;

        /// <summary>Holds the table until disposed.</summary>
        public LuaArrayTable(LuaTable table) => this.table = table.Cast<LuaTable>();

        /// <summary>What Lua's <c>#</c> gives.</summary>
        public int Length => table.Length;

        /// <summary>The element at a position.</summary>
        public object? this[int key]
        {
            get => table[key];
            set => table[key] = value;
        }

        /// <summary>Visits each element.</summary>
        public void ForEach(Action<object> action) => Array.ForEach(table.ToArray(), action);

        /// <summary>Goes through the elements that it has now.</summary>
        public IEnumerator<object> GetEnumerator() => ((IEnumerable<object>)table.ToArray()).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Lets go of the table.</summary>
        public void Dispose() => table.Dispose();
    }

    /// <summary>A key and its value.</summary>
    public struct LuaDictEntry<TKey, TValue>
    {
        /// <summary>The key.</summary>
        public TKey Key { get; set; }

        /// <summary>Its value.</summary>
        public TValue Value { get; set; }
    }

    /// <summary>The entries of a table whose keys are of one type.</summary>
    public class LuaDictTable<TKey, TValue> : IDisposable, IEnumerable<LuaDictEntry<TKey, TValue>>
        where TKey : notnull
    {
        private readonly LuaTable table;

        /// <summary>Holds the table until disposed.</summary>
        public LuaDictTable(LuaTable table) => this.table = table.Cast<LuaTable>();

        /// <summary>The value under a key.</summary>
        public TValue this[TKey key]
        {
            get => table.Get<TKey, TValue>(key);
            set => table.Set(key, value);
        }

        /// <summary>A copy of the entries.</summary>
        public Dictionary<TKey, TValue> ToDictionary()
        {
            var entries = new Dictionary<TKey, TValue>();
            table.ForEach<TKey, TValue>(entries.Add);
            return entries;
        }

        /// <summary>Goes through the entries that it has now.</summary>
        public IEnumerator<LuaDictEntry<TKey, TValue>> GetEnumerator()
        {
            foreach (var entry in ToDictionary())
                yield return new LuaDictEntry<TKey, TValue> { Key = entry.Key, Value = entry.Value };
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Lets go of the table.</summary>
        public void Dispose() => table.Dispose();
    }

    /// <summary>All the entries of a table.</summary>
    public sealed class LuaDictTable : IDisposable, IEnumerable<DictionaryEntry>
    {
        private readonly LuaDictTable<object, object?> entries;

        /// <summary>Holds the table until disposed.</summary>
        public LuaDictTable(LuaTable table) => entries = new LuaDictTable<object, object?>(table);

        /// <summary>The value under a key.</summary>
        public object? this[string key]
        {
            get => entries[key];
            set => entries[key] = value;
        }

        /// <summary>A copy of the entries.</summary>
        public Hashtable ToHashtable() => new Hashtable(entries.ToDictionary());

        /// <summary>Goes through the entries that it has now.</summary>
        public IEnumerator<DictionaryEntry> GetEnumerator()
        {
            foreach (var entry in entries) yield return new DictionaryEntry(entry.Key, entry.Value);
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Lets go of the table.</summary>
        public void Dispose() => entries.Dispose();
    }
}
