using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>Something that the core knows by number.</summary>
    internal abstract class Numbered
    {
        /// <summary>Set once, by the registry, before any other thread can see the item.</summary>
        public int Id;
    }

    /// <summary>Numbers items densely and keeps them for good. Any thread may use it.</summary>
    internal sealed class Registry<TKey, TItem> where TKey : class where TItem : Numbered
    {
        private readonly Dictionary<TKey, TItem> byKey = new Dictionary<TKey, TItem>();
        private volatile TItem[] items = new TItem[256];
        private int count;

        public Registry(int firstId) => count = firstId;

        public TItem this[int id] => items[id];

        public TItem? Find(TKey key)
        {
            lock (byKey) return byKey.TryGetValue(key, out var item) ? item : null;
        }

        /// <summary>
        /// Returns the item, or the one that another thread added under that key first. Items are made
        /// outside the lock, since reflection may load assemblies and so run a user's handlers.
        /// </summary>
        public TItem Add(TKey key, TItem item)
        {
            lock (byKey)
            {
                if (byKey.TryGetValue(key, out var earlier)) return earlier;
                if (count == items.Length)
                {
                    var larger = items;
                    Array.Resize(ref larger, count * 2);
                    items = larger;
                }
                item.Id = count;
                byKey.Add(key, item);
                return items[count++] = item;
            }
        }
    }
}
