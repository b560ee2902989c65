// The "Memory that both sides use" part of tidelock.h.
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>tl_ObjectSlot.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct ObjectSlot
    {
        public void* Proxy;
        public int Type;
        public int NextReleased;
    }

    /// <summary>tl_Shared.</summary>
    internal unsafe struct Shared
    {
        public const int TextCacheSize = 1024;
        public const int MaxCachedText = 256;
        public const long TextIsAscii = -1;
        public const long BytesAreLent = -2;

        public volatile int Chores;
        public int Sweep;
        public volatile int HostCollected;
        public int HasLivenessTest;
        public ObjectSlot* Objects;
        public int ObjectCapacity;
        public volatile int AssemblyEpoch;
        public byte* Addresses;
        public long AddressStride;
        public byte* Scratch;
        public long ScratchUsed;
        public fixed long TextTickets[TextCacheSize];
        public volatile int Interrupt;
        public volatile uint TimedCall;
        public volatile uint OverdueCall;
        public volatile uint ProfileClock;
    }
}
