// What TL_ASK_CURSOR gives: enumerators that take one crossing per step. The Lua loop owns them.
using System.Collections.Generic;

namespace Tidelock
{
    internal sealed class Cursor<T>
    {
        private readonly IEnumerator<T> items;

        public Cursor(IEnumerator<T> items) => this.items = items;

        public bool Next(out T item)
        {
            bool found = items.MoveNext();
            item = found ? items.Current : default!;
            return found;
        }

        public void Dispose() => items.Dispose();
    }

    internal sealed class Cursor<TKey, TValue>
    {
        private readonly IEnumerator<KeyValuePair<TKey, TValue>> pairs;

        public Cursor(IEnumerator<KeyValuePair<TKey, TValue>> pairs) => this.pairs = pairs;

        public bool Next(out TKey key, out TValue value)
        {
            bool found = pairs.MoveNext();
            KeyValuePair<TKey, TValue> pair = found ? pairs.Current : default;
            key = pair.Key;
            value = pair.Value;
            return found;
        }

        public void Dispose() => pairs.Dispose();
    }
}
