// The "Methods" part of tidelock.h.
using System;

namespace Tidelock
{
    [Flags]
    internal enum MethodFlags
    {
        None = 0,
        Static = 1 << 0,
        Extension = 1 << 1,
        Generic = 1 << 2,
    }

    [Flags]
    internal enum ParameterFlags
    {
        None = 0,
        Out = 1 << 0,
        Ref = 1 << 1,
        Optional = 1 << 2,
        Params = 1 << 3,
    }

    /// <summary>tl_ParameterInfo.</summary>
    internal struct NativeParameter
    {
        public int Type;
        public ParameterFlags Flags;
    }

    /// <summary>tl_MethodInfo.</summary>
    internal unsafe struct NativeMethod
    {
        public const int MaxParameters = 64;

        public byte* Name;
        public byte* Problem;
        public NativeParameter* Parameters;
        public int ParameterCount;
        public MethodFlags Flags;
        public int TypeParameterCount;
        public int Owner;
        public int Result;
    }

    internal enum MemberKind
    {
        None,
        Methods,
        Property,
        Event,
        Constant,
        Type,
    }

    /// <summary>tl_MemberInfo.</summary>
    internal unsafe struct NativeMember
    {
        public long Constant;
        public int* Methods;
        public int MethodCount;
        public MemberKind Kind;
        public int Getter;
        public int Setter;
        public int Type;
    }
}
