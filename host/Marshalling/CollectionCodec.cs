using System;
using System.Collections;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// Builds collections of one type from runs of slots, and opens cursors on them.
    /// Its <see cref="HostType"/> owns it, and any thread may use it.
    /// </summary>
    internal abstract unsafe class CollectionCodec
    {
        public static CollectionCodec Create(CollectionShape shape)
        {
            if (shape.Element is not { IsStorable: true })
                throw new NotSupportedException("this is not a collection of values that Lua can hold");
            Type[] types = shape.Key == null
                ? new[] { shape.Element.Type }
                : new[] { shape.Key.Type, shape.Element.Type };
            Type codec = shape.Key == null ? typeof(SequenceCodec<>) : typeof(MapCodec<,>);
            return Instances.TryCreate<CollectionCodec>(codec, types, new object?[] { shape.Concrete })
                ?? new UntypedCollectionCodec(shape);
        }

        /// <summary>
        /// Reads every slot before it runs the collection's own code, which may be a user's.
        /// </summary>
        public abstract object Build(Host host, long* slots, int count);

        public abstract object OpenCursor(IEnumerable collection);

        protected static T[] ReadRun<T>(Host host, Codec<T> codec, long* slots, int count, int stride)
        {
            T[] items = count == 0 ? Array.Empty<T>() : new T[count];
            codec.ReadRun(host, slots, stride, items, count);
            return items;
        }
    }

    internal sealed unsafe class SequenceCodec<T> : CollectionCodec
    {
        private readonly Codec<T> element = Codec<T>.Instance;
        private readonly Type? concrete;
        private readonly bool isArray;
        private readonly bool isList;

        public SequenceCodec(Type? concrete)
        {
            this.concrete = concrete;
            isArray = concrete == typeof(T[]);
            isList = concrete == typeof(List<T>);
        }

        public override object Build(Host host, long* slots, int count)
        {
            int stride = element.Type.Slots;
            if (isList)
            {
                var list = new List<T>(count);
                for (int i = 0; i < count; i++, slots += stride) list.Add(element.Read(host, slots));
                return list;
            }
            T[] items = ReadRun(host, element, slots, count, stride);
            return isArray ? items : Fill(items);
        }

        public override object OpenCursor(IEnumerable collection) =>
            new Cursor<T>((collection as IEnumerable<T> ?? Typed(collection)).GetEnumerator());

        private static IEnumerable<T> Typed(IEnumerable collection)
        {
            foreach (T item in collection) yield return item;
        }

        private object Fill(T[] items)
        {
            object collection = Activator.CreateInstance(concrete!)!;
            Action<T> add = collection switch
            {
                ICollection<T> typed => typed.Add,
                Queue<T> queue => queue.Enqueue,
                Stack<T> stack => stack.Push,
                _ => item => ((IList)collection).Add(item),
            };
            Array.ForEach(items, add);
            return collection;
        }
    }

    internal sealed unsafe class MapCodec<TKey, TValue> : CollectionCodec where TKey : notnull
    {
        private readonly Codec<TKey> key = Codec<TKey>.Instance;
        private readonly Codec<TValue> element = Codec<TValue>.Instance;
        private readonly Type? concrete;
        private readonly bool isPlain;

        public MapCodec(Type? concrete)
        {
            this.concrete = concrete;
            isPlain = concrete == typeof(Dictionary<TKey, TValue>) && TypeRegistry.Of(concrete).Shape.IsInert;
        }

        public override object Build(Host host, long* slots, int count)
        {
            int stride = key.Type.Slots + element.Type.Slots;

            // Add refuses two Lua keys that became one, where the indexer would lose an entry.
            if (isPlain)
            {
                var dictionary = new Dictionary<TKey, TValue>(count);
                for (int i = 0; i < count; i++, slots += stride)
                    dictionary.Add(key.Read(host, slots), element.Read(host, slots + key.Type.Slots));
                return dictionary;
            }
            TKey[] keys = ReadRun(host, key, slots, count, stride);
            TValue[] values = ReadRun(host, element, slots + key.Type.Slots, count, stride);

            // A stripped build may keep no constructor for reflection where only an interface was named.
            object map = concrete == typeof(Dictionary<TKey, TValue>)
                ? new Dictionary<TKey, TValue>(count)
                : Activator.CreateInstance(concrete!)!;
            for (int i = 0; i < count; i++)
            {
                if (map is IDictionary<TKey, TValue> typed) typed.Add(keys[i], values[i]);
                else ((IDictionary)map).Add(keys[i]!, values[i]);
            }
            return map;
        }

        public override object OpenCursor(IEnumerable collection) => new Cursor<TKey, TValue>(
            (collection as IEnumerable<KeyValuePair<TKey, TValue>> ?? Typed((IDictionary)collection))
                .GetEnumerator());

        private static IEnumerable<KeyValuePair<TKey, TValue>> Typed(IDictionary map)
        {
            foreach (DictionaryEntry entry in map)
                yield return new KeyValuePair<TKey, TValue>((TKey)entry.Key, (TValue)entry.Value!);
        }
    }
}
