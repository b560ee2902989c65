// The "Types" part of tidelock.h.
using System;

namespace Tidelock
{
    internal enum Kind
    {
        Void,
        Bool,
        SByte,
        Byte,
        Short,
        UShort,
        Int,
        UInt,
        Long,
        ULong,
        NInt,
        NUInt,
        Char,
        Float,
        Double,
        Decimal,
        String,
        Bytes,
        Object,
        Type,
        Table,
        Function,
        Thread,
        Enum,
        Struct,
        Boxed,
        Class,
        Nullable,
        Span,
        Unsupported,
    }

    [Flags]
    internal enum TypeFlags
    {
        None = 0,
        Interface = 1 << 0,
        Delegate = 1 << 1,
        Array = 1 << 2,
        Sequence = 1 << 3,
        Map = 1 << 4,
        Enumerable = 1 << 5,
        GenericDefinition = 1 << 6,
        ReadOnly = 1 << 7,
        Inert = 1 << 8,
    }

    /// <summary>tl_TypeInfo.</summary>
    internal unsafe struct NativeType
    {
        public byte* Name;
        public byte* FullName;
        public Kind Kind;
        public TypeFlags Flags;
        public int Size;
        public int Base;
        public int Inner;
        public int Key;
        public int Element;
        public int Invoke;
    }
}
