using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// A type as the core knows it. <see cref="TypeRegistry"/> owns it, and any thread may use it: threads
    /// that race to fill a lazy part make equivalent ones.
    /// </summary>
    internal sealed unsafe class HostType : Numbered
    {
        public readonly Type Type;
        public readonly Kind Kind;

        /// <summary>An enum's integer, a nullable's value, a span's array or a pointer's nint.</summary>
        public readonly HostType? Inner;

        /// <summary>In bytes, of a plain struct or a decimal.</summary>
        public readonly int Size;

        /// <summary>How much of a frame a value takes.</summary>
        public readonly int Slots;

        /// <summary>Whether a variable of this type may hold what Lua does not see as an object.</summary>
        public readonly bool IsOpen;

        private Codec? codec;
        private CollectionShape? shape;
        private CollectionCodec? collectionCodec;
        private Func<BridgeTarget, object>? bridgeFactory;
        private volatile IntPtr description;

        public HostType(Type type, Kind kind, HostType? inner = null, int size = 0)
        {
            Type = type;
            Kind = kind;
            Inner = inner;
            Size = size;
            IsOpen = type.IsInterface || type == typeof(object) || type == typeof(ValueType)
                || type == typeof(Enum) || typeof(LuaBase).IsAssignableFrom(type);
            Slots = kind switch
            {
                Kind.Void or Kind.Unsupported => 0,
                <= Kind.Double or Kind.Enum => 1,
                Kind.Decimal or Kind.Struct => (size + Frame.SlotSize - 1) / Frame.SlotSize,
                Kind.Nullable => 1 + inner!.Slots,
                _ => Frame.ValueSlots,
            };
        }

        /// <summary>Whether an integer or enum is widened by its sign.</summary>
        public bool IsSigned => Kind == Kind.Enum
            ? Inner!.IsSigned
            : Kind is Kind.SByte or Kind.Short or Kind.Int or Kind.Long or Kind.NInt;

        /// <summary>Whether `this` is a pointer to the value's bytes, and not a handle.</summary>
        public bool IsCalledInPlace => Kind is Kind.Struct or Kind.Enum or Kind.Decimal;

        /// <summary>Whether it can be a type argument, and so have a codec.</summary>
        public bool IsStorable => Kind is not (Kind.Void or Kind.Span or Kind.Unsupported) && !Type.IsPointer;

        public bool IsReadOnlySpan =>
            Kind == Kind.Span && Type.GetGenericTypeDefinition() == typeof(ReadOnlySpan<>);

        public bool IsWritableSpan => Kind == Kind.Span && !IsReadOnlySpan;

        /// <summary>The Invoke of a concrete delegate type; otherwise null.</summary>
        public HostMethod? Invoke =>
            Kind == Kind.Class && Type.BaseType == typeof(MulticastDelegate)
                && Type.GetMethod("Invoke") is { } invoke
                ? MethodRegistry.Of(invoke, this)
                : null;

        public Codec Codec => codec ??= Codec.Create(this);

        public CollectionShape Shape => shape ??= CollectionShape.Of(this);

        public CollectionCodec CollectionCodec => collectionCodec ??= CollectionCodec.Create(Shape);

        /// <summary>
        /// Makes a delegate or an interface of this type that calls Lua. There is only ever one, since it may
        /// be all that keeps their code alive.
        /// </summary>
        public Func<BridgeTarget, object> BridgeFactory => bridgeFactory
            ?? Interlocked.CompareExchange(
                ref bridgeFactory, CodeSource.Current.MakeBridgeFactory(this), null)
            ?? bridgeFactory;

        public NativeType* Description =>
            (NativeType*)(description != IntPtr.Zero ? description : description = (IntPtr)Describe());

        /// <summary>Finds the kind of a type that is not one of the fixed ones.</summary>
        public static HostType Classify(Type type)
        {
            if (type.IsPointer && !type.ContainsGenericParameters)
                return new HostType(type, Kind.Struct, TypeRegistry.Get(Kind.NInt), IntPtr.Size);
            if (type.ContainsGenericParameters || type.IsByRef || Platform.IsPointer(type))
                return new HostType(type, Kind.Unsupported);
            if (!type.IsValueType) return new HostType(type, Kind.Class);
            if (type.IsEnum)
                return new HostType(type, Kind.Enum, TypeRegistry.Of(Enum.GetUnderlyingType(type)));
            if (Nullable.GetUnderlyingType(type) is Type value)
                return new HostType(type, Kind.Nullable, TypeRegistry.Of(value));
            if (type.IsSpan())
                return new HostType(
                    type, Kind.Span, TypeRegistry.Of(type.GenericTypeArguments[0].MakeArrayType()));
            if (type.IsByRefLike) return new HostType(type, Kind.Unsupported);

            // A box works for any struct, so one that the build cannot measure is only slower.
            int size = Instances.TryCreate<Measure>(typeof(Measure<>), new[] { type })?.PlainSize ?? 0;
            return new HostType(type, size > 0 ? Kind.Struct : Kind.Boxed, size: size);
        }

        /// <summary>Whether this converts by identity, reference or boxing, as C# sees it.</summary>
        public bool IsAssignableTo(HostType target)
        {
            if (target == this) return true;
            if (!IsStorable || target.Type.IsValueType || !target.Type.IsAssignableFrom(Type)) return false;
            if (!Type.IsArray || !Type.GetElementType()!.IsValueType) return true;

            // The runtime also lets an int[] pass for a uint[] or an IList<uint>.
            if (target.Type.IsArray) return false;
            return !target.Type.IsGenericType || target.Type.GenericTypeArguments[0] == Type.GetElementType();
        }

        public override string ToString() => TypeNames.Short(Type);

        private NativeType* Describe()
        {
            var native = new NativeType
            {
                Kind = Kind,
                Size = Size,
                Base = Type.BaseType is Type parent ? TypeRegistry.Of(parent).Id : 0,
                Inner = Inner?.Id ?? 0,
                Key = Shape.Key?.Id ?? 0,
                Element = Shape.Element?.Id ?? 0,
                Invoke = Invoke?.Id ?? 0,
                Name = NativeHeap.NewText(TypeNames.Short(Type)),
                FullName = NativeHeap.NewText(TypeNames.Full(Type)),
            };
            if (Type.IsInterface) native.Flags |= TypeFlags.Interface;
            if (native.Invoke != 0) native.Flags |= TypeFlags.Delegate;
            if (Type.IsSZArray) native.Flags |= TypeFlags.Array;
            if (Shape.Concrete != null)
                native.Flags |= Shape.Key != null ? TypeFlags.Map : TypeFlags.Sequence;
            if (Shape.IsInert) native.Flags |= TypeFlags.Inert;
            if (Shape.IsEnumerable) native.Flags |= TypeFlags.Enumerable;
            if (Type.IsGenericTypeDefinition) native.Flags |= TypeFlags.GenericDefinition;
            if (IsReadOnlySpan) native.Flags |= TypeFlags.ReadOnly;

            NativeType* kept = NativeHeap.New<NativeType>();
            *kept = native;
            return kept;
        }

        internal abstract class Measure
        {
            public abstract int PlainSize { get; }
        }

        // Only the compiler enforces `unmanaged`, so this may be given any struct.
        internal sealed class Measure<T> : Measure where T : unmanaged
        {
            public override int PlainSize =>
                RuntimeHelpers.IsReferenceOrContainsReferences<T>() ? 0 : sizeof(T);
        }
    }
}
