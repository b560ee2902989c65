// What TL_ASK_CURSOR gives: enumerators that take one crossing per step. The Lua loop owns them.
using System.Collections.Generic;
using Tidelock.Generated;

namespace Tidelock
{
    /// <summary>Has the thunks of Next and Dispose, for where none can be emitted.</summary>
    internal abstract unsafe class Cursor
    {
        public abstract void Step(Host host, long* frame);

        public abstract void Close();
    }

    internal sealed unsafe class Cursor<T> : Cursor
    {
        private readonly IEnumerator<T> items;

        public Cursor(IEnumerator<T> items) => this.items = items;

        [Preserve]
        public bool Next(out T item)
        {
            bool found = items.MoveNext();
            item = found ? items.Current : default!;
            return found;
        }

        [Preserve]
        public void Dispose() => items.Dispose();

        public override void Step(Host host, long* frame)
        {
            *frame = Next(out T item) ? 1 : 0;
            Codec<T>.Instance.Write(host, frame + 1, item);
        }

        public override void Close() => Dispose();
    }

    internal sealed unsafe class Cursor<TKey, TValue> : Cursor
    {
        private readonly IEnumerator<KeyValuePair<TKey, TValue>> pairs;

        public Cursor(IEnumerator<KeyValuePair<TKey, TValue>> pairs) => this.pairs = pairs;

        [Preserve]
        public bool Next(out TKey key, out TValue value)
        {
            bool found = pairs.MoveNext();
            KeyValuePair<TKey, TValue> pair = found ? pairs.Current : default;
            key = pair.Key;
            value = pair.Value;
            return found;
        }

        [Preserve]
        public void Dispose() => pairs.Dispose();

        public override void Step(Host host, long* frame)
        {
            *frame = Next(out TKey key, out TValue value) ? 1 : 0;
            Codec<TValue>.Instance.Write(host, Codec<TKey>.Instance.Append(host, frame + 1, key), value);
        }

        public override void Close() => Dispose();
    }
}
