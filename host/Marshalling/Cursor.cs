// What TL_ASK_CURSOR gives: enumerators that take one crossing per step. The Lua loop owns them.
using System;
using System.Collections;
using System.Collections.Generic;
using Tidelock.Generated;

namespace Tidelock
{
    /// <summary>Has the thunks of Next and Dispose, for where none can be emitted.</summary>
    internal abstract unsafe class Cursor
    {
        private IDisposable? open;

        protected Cursor(IDisposable enumerator) => open = enumerator;

        public abstract void Step(Host host, long* frame);

        /// <summary>Disposes the enumerator, unless it has been.</summary>
        public void Close()
        {
            IDisposable? enumerator = open;
            open = null;
            enumerator?.Dispose();
        }

        protected bool Advance(IEnumerator enumerator)
        {
            if (open != null && enumerator.MoveNext()) return true;
            Close();
            return false;
        }
    }

    internal sealed unsafe class Cursor<T> : Cursor
    {
        private readonly IEnumerator<T> items;

        public Cursor(IEnumerator<T> items) : base(items) => this.items = items;

        [Preserve]
        public bool Next(out T item)
        {
            bool found = Advance(items);
            item = found ? items.Current : default!;
            return found;
        }

        [Preserve]
        public void Dispose() => Close();

        public override void Step(Host host, long* frame)
        {
            *frame = Next(out T item) ? 1 : 0;
            Codec<T>.Instance.Write(host, frame + 1, item);
        }
    }

    internal sealed unsafe class Cursor<TKey, TValue> : Cursor
    {
        private readonly IEnumerator<KeyValuePair<TKey, TValue>> pairs;

        public Cursor(IEnumerator<KeyValuePair<TKey, TValue>> pairs) : base(pairs) => this.pairs = pairs;

        [Preserve]
        public bool Next(out TKey key, out TValue value)
        {
            bool found = Advance(pairs);
            KeyValuePair<TKey, TValue> pair = found ? pairs.Current : default;
            key = pair.Key;
            value = pair.Value;
            return found;
        }

        [Preserve]
        public void Dispose() => Close();

        public override void Step(Host host, long* frame)
        {
            *frame = Next(out TKey key, out TValue value) ? 1 : 0;
            Codec<TValue>.Instance.Write(host, Codec<TKey>.Instance.Append(host, frame + 1, key), value);
        }
    }
}
