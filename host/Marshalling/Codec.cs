using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// Moves values of one type into and out of frames, with no emitted code and no rule: the core has
    /// checked all that it reads. Its <see cref="HostType"/> owns it, and any thread may use it.
    /// </summary>
    internal abstract unsafe class Codec
    {
        public static Codec Create(HostType type) => type.Kind switch
        {
            Kind.Bool => new IntegerCodec<bool>(),
            Kind.SByte => new IntegerCodec<sbyte>(),
            Kind.Byte => new IntegerCodec<byte>(),
            Kind.Short => new IntegerCodec<short>(),
            Kind.UShort => new IntegerCodec<ushort>(),
            Kind.Int => new IntegerCodec<int>(),
            Kind.UInt => new IntegerCodec<uint>(),
            Kind.Long => new IntegerCodec<long>(),
            Kind.ULong => new IntegerCodec<ulong>(),
            Kind.NInt => new IntegerCodec<IntPtr>(),
            Kind.NUInt => new IntegerCodec<UIntPtr>(),
            Kind.Char => new IntegerCodec<char>(),
            Kind.Float => new FloatCodec(),
            Kind.Double => new PlainCodec<double>(),
            Kind.Decimal => new PlainCodec<decimal>(),
            Kind.String => new StringCodec(),
            Kind.Bytes => new BytesCodec(),
            Kind.Enum => Instantiate(typeof(IntegerCodec<>), type),
            Kind.Struct when type.Type.IsPointer => new PointerCodec(),
            Kind.Struct => Instantiate(typeof(PlainCodec<>), type),
            Kind.Boxed => Instantiate(typeof(BoxedCodec<>), type),
            Kind.Nullable => Instantiate(typeof(NullableCodec<>), type),
            _ when type.IsStorable => Instantiate(typeof(ReferenceCodec<>), type),
            _ => throw new NotSupportedException($"a value of type {type} cannot pass between Lua and C#"),
        };

        public abstract object? ReadBoxed(Host host, long* slots);

        public abstract void WriteBoxed(Host host, long* slots, object value);

        private static Codec Instantiate(Type definition, HostType type) =>
            Instances.TryCreate<Codec>(
                definition, new[] { Nullable.GetUnderlyingType(type.Type) ?? type.Type })
                ?? (type.Kind is Kind.Enum or Kind.Boxed or Kind.Nullable
                    ? new UntypedCodec(type)
                    : throw new NotSupportedException(
                        $"this build has no code for {type}; mark it [LuaCallCSharp]"));
    }

    internal abstract unsafe class Codec<T> : Codec
    {
        public readonly HostType Type = TypeRegistry.Of(typeof(T));

        private static Codec<T>? instance;

        public static Codec<T> Instance
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => instance ?? Find();
        }

        public abstract T Read(Host host, long* slots);

        public abstract void Write(Host host, long* slots, T value);

        /// <summary>Reads values that lie <paramref name="stride"/> slots apart.</summary>
        public virtual void ReadRun(Host host, long* slots, int stride, T[] items, int count)
        {
            for (int i = 0; i < count; i++, slots += stride) items[i] = Read(host, slots);
        }

        /// <summary>Writes a value, and gives the slot after it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long* Append(Host host, long* slots, T value)
        {
            Write(host, slots, value);
            return slots + Type.Slots;
        }

        public sealed override object? ReadBoxed(Host host, long* slots) => Read(host, slots);

        public sealed override void WriteBoxed(Host host, long* slots, object value) =>
            Write(host, slots, (T)value);

        private static Codec<T> Find() =>
            instance = TypeRegistry.Of(typeof(T)).Codec as Codec<T> ?? new BoxingCodec<T>();
    }
}
