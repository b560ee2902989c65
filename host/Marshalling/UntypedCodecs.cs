// For types that a build with no JIT has no generic code for. They give the same values, by boxing.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// An enum, a nullable or a boxed struct. A struct that cannot be measured counts as boxed.
    /// </summary>
    internal sealed unsafe class UntypedCodec : Codec
    {
        private readonly HostType type;

        public UntypedCodec(HostType type) => this.type = type;

        public override object? ReadBoxed(Host host, long* slots) => type.Kind switch
        {
            Kind.Enum => Enum.ToObject(type.Type, type.Inner!.Codec.ReadBoxed(host, slots)!),
            Kind.Nullable => *slots != 0 ? type.Inner!.Codec.ReadBoxed(host, slots + 1) : null,
            _ => Values.Read(host, (Value*)slots),
        };

        public override void WriteBoxed(Host host, long* slots, object value)
        {
            if (type.Kind == Kind.Enum)
            {
                type.Inner!.Codec.WriteBoxed(host, slots, value);
            }
            else if (type.Kind == Kind.Nullable)
            {
                *slots = value != null ? 1 : 0;
                if (value != null) type.Inner!.Codec.WriteBoxed(host, slots + 1, value);
            }
            else
            {
                Values.WriteBox(host, (Value*)slots, RuntimeHelpers.GetObjectValue(value), type.Id);
            }
        }
    }

    /// <summary>Gives an <see cref="UntypedCodec"/> the type that a generic caller knows.</summary>
    internal sealed unsafe class BoxingCodec<T> : Codec<T>
    {
        public override T Read(Host host, long* slots) => (T)Type.Codec.ReadBoxed(host, slots)!;

        public override void Write(Host host, long* slots, T value) =>
            Type.Codec.WriteBoxed(host, slots, value!);
    }

    internal sealed unsafe class UntypedCollectionCodec : CollectionCodec
    {
        private readonly CollectionShape shape;

        public UntypedCollectionCodec(CollectionShape shape) => this.shape = shape;

        public override object Build(Host host, long* slots, int count)
        {
            HostType[] types = shape.Key == null
                ? new[] { shape.Element! }
                : new[] { shape.Key, shape.Element! };
            var entries = new object?[count][];
            for (int i = 0; i < count; i++)
            {
                entries[i] = new object?[types.Length];
                for (int j = 0; j < types.Length; slots += types[j++].Slots)
                    entries[i][j] = types[j].Codec.ReadBoxed(host, slots);
            }

            Type concrete = shape.Concrete!;
            object made = concrete.IsArray
                ? Array.CreateInstance(shape.Element!.Type, count)
                : Activator.CreateInstance(concrete)!;
            for (int i = 0; i < count; i++)
            {
                if (made is Array array) array.SetValue(entries[i][0], i);
                else if (shape.Key != null && made is IDictionary map) map.Add(entries[i][0]!, entries[i][1]);
                else if (shape.Key == null && made is IList list) list.Add(entries[i][0]);
                else Adder(concrete, types).Invoke(made, entries[i]);
            }
            return made;
        }

        public override object OpenCursor(IEnumerable collection) => shape.Key == null
            ? new SequenceCodec<object>(null).OpenCursor(collection)
            : new Cursor<object, object?>(Pairs(collection).GetEnumerator());

        private static MethodInfo Adder(Type collection, HostType[] entry)
        {
            Type[] types = Array.ConvertAll(entry, each => each.Type);
            return collection.GetMethod("Add", types) ?? collection.GetMethod("Enqueue", types)
                ?? collection.GetMethod("Push", types) ?? throw Lacking(collection);
        }

        private static IEnumerable<KeyValuePair<object, object?>> Pairs(IEnumerable collection)
        {
            foreach (DictionaryEntry entry in collection as IDictionary
                ?? throw Lacking(collection.GetType()))
                yield return new KeyValuePair<object, object?>(entry.Key, entry.Value);
        }

        private static Exception Lacking(Type collection) => new NotSupportedException(
            $"this build has no code for {TypeNames.Short(collection)}; list it under [LuaCallCSharp]");
    }
}
