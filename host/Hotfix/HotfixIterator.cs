using System.Collections;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// A table from util.cs_generator, as any of the four types that an iterator may return. Unlike a bridge
    /// it needs no emitted or generated code. Its caller owns it.
    /// </summary>
    internal sealed class HotfixIterator<T> : IEnumerable<T>, IEnumerator<T>
    {
        private readonly LuaTable generator;
        private readonly LuaFunction moveNext;

        public HotfixIterator(LuaTable generator)
        {
            this.generator = generator;
            moveNext = generator.Get<LuaFunction>(nameof(MoveNext));
        }

        public T Current { get; private set; } = default!;

        object? IEnumerator.Current => Current;

        public bool MoveNext()
        {
            Current = default!;
            if (!moveNext.Func<LuaTable, bool>(generator)) return false;
            Current = generator.Get<T>(nameof(Current));
            return true;
        }

        public void Reset() => Call<object>(nameof(Reset));

        public void Dispose() => Call<object>(nameof(Dispose));

        public IEnumerator<T> GetEnumerator() =>
            Call<LuaTable>(nameof(GetEnumerator)) is LuaTable fresh ? new HotfixIterator<T>(fresh) : this;

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        // A script's own table need have only MoveNext and Current.
        private TResult? Call<TResult>(string name) where TResult : class
        {
            using LuaFunction? function = generator.Get<LuaFunction?>(name);
            return function?.Func<LuaTable, TResult>(generator);
        }
    }
}
