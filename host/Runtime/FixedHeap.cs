using System;

namespace Tidelock
{
    /// <summary>
    /// Tells whether the collector never moves objects, as Unity's does not, and how they then lie in memory.
    /// Any thread may use it.
    /// </summary>
    internal static unsafe class FixedHeap
    {
        /// <summary>Where an array's elements start, or 0 if objects may move or are laid out otherwise.</summary>
        public static readonly int ArrayHeader = GC.MaxGeneration == 0 ? MeasureArrayHeader() : 0;

        /// <summary>Where the first entry holds its object, or null if objects may move.</summary>
        public static byte* AddressesIn(ObjectTable.Entry[] entries) =>
            ArrayHeader != 0 ? FirstTarget(entries) : null;

        /// <summary>From one entry to the next, in bytes.</summary>
        public static long StrideOf(ObjectTable.Entry[] entries)
        {
            fixed (int* first = &entries[0].Hash, second = &entries[1].Hash) return (byte*)second - (byte*)first;
        }

        private static byte* FirstTarget(ObjectTable.Entry[] entries)
        {
            fixed (int* hash = &entries[0].Hash) return (byte*)hash - sizeof(void*);
        }

        // Checks all that the core will assume: an entry starts with its object's address, and an array's
        // length lies one word before its elements.
        private static int MeasureArrayHeader()
        {
            const int Length = 77;
            var sample = new long[Length];
            var entries = new ObjectTable.Entry[2];
            entries[0].Target = sample;
            fixed (long* first = sample)
            {
                long header = (byte*)first - *(byte**)FirstTarget(entries);
                bool isAsAssumed = header == 4 * sizeof(void*) && *(int*)((byte*)first - sizeof(void*)) == Length;
                GC.KeepAlive(entries);
                return isAsAssumed ? (int)header : 0;
            }
        }
    }
}
