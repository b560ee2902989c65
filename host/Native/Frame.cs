// The "Frames" part of tidelock.h. A frame is a long*. Slots are little-endian, as every target is,
// so a narrow integer can be read from the start of its slot.
using System.Runtime.CompilerServices;

namespace Tidelock
{
    internal static class Frame
    {
        public const int SlotSize = sizeof(long);
        public const int ValueSlots = 3;
        public const int FailureSlots = 2 * ValueSlots;
        public const string TraceHeader = "\nstack traceback:";

        /// <summary>
        /// The size of a frame for that many slots, given that any frame may get a failure.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int SlotsFor(int slots) => slots > FailureSlots ? slots : FailureSlots;
    }

    internal enum Tag
    {
        Nil,
        Object,
        Boolean,
        Integer,
        Number,
        Text,
        Bytes,
        Scalar,
        Struct,
        Reference,
        Elements,
        Type,
        ByteBuffer,
    }

    /// <summary>tl_Value.</summary>
    internal struct Value
    {
        public Tag Tag;
        public int Count;
        public long As;
        public long Detail;
    }

    internal enum Status
    {
        Ok,
        Failed,
        FailedInLua,
        FailedOnDestroyed,
    }

    /// <summary>tl_Failure.</summary>
    internal struct Failure
    {
        public Value Message;
        public Value Value;
    }
}
