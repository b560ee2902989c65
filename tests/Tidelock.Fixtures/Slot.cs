using System;
using System.Collections.Generic;
using Tidelock;

namespace Fixtures
{
    /// <summary>
    /// Every route by which a <typeparamref name="T"/> can cross. All of them meet at <see cref="field"/>.
    /// </summary>
    public class Slot<T>
    {
        public static T shared;

        public T field;
        public T[] array = new T[1];
        public List<T> list = new List<T> { default };

        public T Property { get => this.field; set => this.field = value; }
        public string Shown => Text.Of(this.field);
        public string TypeName => Text.TypeOf(this.field);

        public void Take(T value) => field = value;
        public void TakeEither(T value) => field = value;
        public void TakeEither(T value, int second, int third) =>
            throw new InvalidOperationException("wrong overload");
        public void TakeRef(ref T value) => field = value;
        public void TakeResult(Func<T> source) => field = source();
        public void TakeKey(LuaTable table) => field = table.Get<T>("key");
        public void TakeEntry(List<T> entries) => field = entries[0];
        public void TakeShared() => field = shared;
        public void TakeFromArray() => field = array[0];
        public void TakeFromList() => field = list[0];

        public T Give() => field;
        public void GiveOut(out T value) => value = field;
        public void GiveArgument(Action<T> sink) => sink(field);
        public void GiveKey(LuaTable table) => table.Set("key", field);
        public void Spread() => shared = array[0] = list[0] = field;
    }
}
