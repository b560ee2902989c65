using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// The objects that Lua can reach, by handle and by identity. It lies inside its host, which saves thunks
    /// a load, so it must never be copied. It needs the gate.
    /// </summary>
    /// <remarks>
    /// An object's first hash code costs as much as making it. So what Lua constructs waits in a list, and is
    /// hashed only once C# sends Lua an object of that type which the chains do not have.
    /// </remarks>
    internal unsafe struct ObjectTable
    {
        private const int InitialCapacity = 64;

        // The hash of an entry that is in no chain.
        private const int Boxed = -1;

        // The hash of an entry that waits is this, less the handle before it in the list. Entry 0 heads that.
        private const int Waiting = -2;

        // They are hashed in one go, which must not make a pause.
        private const int MostWaiting = 16 * 1024;

        /// <summary>By handle. An array of structs, so that a store needs no covariance check.</summary>
        public Entry[] Entries;

        private readonly Shared* shared;

        // The first handle of each hash chain. Handle 0 ends chains and the free list.
        private int[] chains;
        private int firstFree;
        private int firstUnused;
        private int count;
        private int waitingCount;
        private Origin[] origins;

        // Of the count, since the last chance to shrink.
        private int peak;

        public ObjectTable(Shared* shared)
        {
            this.shared = shared;
            Entries = Array.Empty<Entry>();
            chains = Array.Empty<int>();
            firstFree = 0;
            firstUnused = 1;
            count = waitingCount = peak = 0;
            origins = Array.Empty<Origin>();
            Resize(InitialCapacity);
        }

        /// <summary>Where the objects of a type have come from.</summary>
        private enum Origin : byte
        {
            Nowhere,
            Lua,

            // Perhaps from Lua as well. None waits, since a constructor may have sent `this` ahead.
            CSharp,
        }

        /// <summary>The object, or a copy if it is a boxed struct.</summary>
        public object? GetUnshared(int handle)
        {
            ref Entry entry = ref Entries[handle];
            return entry.Hash == Boxed ? RuntimeHelpers.GetObjectValue(entry.Target) : entry.Target;
        }

        /// <summary>Null for a boxed struct, and for a number that is no handle.</summary>
        public object? FindShared(int handle) =>
            (uint)handle < (uint)Entries.Length && Entries[handle].Hash != Boxed
                ? Entries[handle].Target
                : null;

        /// <summary>The handle that the object has, or a new one.</summary>
        public int HandleOf(object target)
        {
            int hash = HashOf(target);
            int handle = Find(target, hash);
            return handle != 0 ? handle : AddChained(target, hash);
        }

        /// <summary>The same, for an object that Lua has just constructed.</summary>
        public int HandleOfNew(object target, int type)
        {
            ref Origin origin = ref OriginOf(type);
            if (origin == Origin.CSharp) return HandleOf(target);
            if (waitingCount == MostWaiting) ChainWaiting();
            origin = Origin.Lua;
            int handle = Add(target, Waiting, type);
            Entry[] entries = Entries;
            int next = entries[handle].Next = entries[0].Next;
            entries[next].Hash = Waiting - handle;
            entries[0].Next = handle;
            waitingCount++;
            return handle;
        }

        /// <summary>Adds a private copy of a struct, which has no identity to keep.</summary>
        public int AddBox(object box, int type) => Add(box, Boxed, type);

        /// <summary>
        /// Adds a box that is to come back as itself, under any type. It lies in a chain where no search for
        /// it looks.
        /// </summary>
        public int AddSharedBox(object box, int type)
        {
            int handle = Add(box, HashOf(box) ^ 1, type);
            Chain(handle);
            return handle;
        }

        public void Release(int* handles, int length)
        {
            peak = Math.Max(peak, count);
            count -= length;
            Entry[] entries = Entries;
            for (int i = 0; i < length; i++)
            {
                int handle = handles[i];
                ref Entry entry = ref entries[handle];
                if (entry.Hash <= Waiting)
                {
                    entries[Waiting - entry.Hash].Next = entry.Next;
                    entries[entry.Next].Hash = entry.Hash;
                    waitingCount--;
                }
                else if (entry.Hash != Boxed)
                {
                    ref int link = ref chains[entry.Hash & (chains.Length - 1)];
                    while (link != handle) link = ref entries[link].Next;
                    link = entry.Next;
                }
                entry.Target = null;
                entry.Next = firstFree;
                firstFree = handle;
                shared->Objects[handle].Type = 0;
            }
        }

        /// <summary>Packs the table if it is far too large, and says so: handles have changed.</summary>
        public bool Shrink(bool forgetsPeak)
        {
            int needed = forgetsPeak ? count : Math.Max(peak, count);
            peak = 0;
            int capacity = InitialCapacity;
            while (capacity <= 2L * needed && capacity < Entries.Length) capacity *= 2;
            if (capacity >= Entries.Length) return false;
            Resize(capacity);
            return true;
        }

        /// <summary>Lets go of every object, even though wrappers may keep the host itself alive.</summary>
        public void Free()
        {
            NativeHeap.Free(shared->Objects);
            Entries = Array.Empty<Entry>();
            chains = Array.Empty<int>();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int HashOf(object target)
        {
            // Mono's hash is a multiple of the address, so only its high bits are well spread.
            uint hash = (uint)RuntimeHelpers.GetHashCode(target);
            hash = (hash ^ (hash >> 16)) * 0x85EBCA6B;
            return (int)(hash ^ (hash >> 13)) & int.MaxValue;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Find(object target, int hash)
        {
            Entry[] entries = Entries;
            int handle = chains[hash & (chains.Length - 1)];
            while (handle != 0)
            {
                ref Entry entry = ref entries[handle];
                if (entry.Target == target) break;
                handle = entry.Next;
            }
            return handle;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private ref Origin OriginOf(int type)
        {
            if (type >= origins.Length) Array.Resize(ref origins, 2 * type);
            return ref origins[type];
        }

        private int AddChained(object target, int hash)
        {
            int type = TypeRegistry.OfInstance(target).Id;
            ref Origin origin = ref OriginOf(type);
            int handle = 0;
            if (origin == Origin.Lua)
            {
                ChainWaiting();
                handle = Find(target, hash);
            }
            if (handle != 0) return handle;
            origin = Origin.CSharp;
            handle = Add(target, hash, type);
            Chain(handle);
            return handle;
        }

        private void ChainWaiting()
        {
            for (; waitingCount > 0; waitingCount--)
            {
                int handle = Entries[0].Next;
                ref Entry entry = ref Entries[handle];
                Entries[0].Next = entry.Next;
                entry.Hash = HashOf(entry.Target!);
                Chain(handle);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Add(object target, int hash, int type)
        {
            int handle = firstFree;
            if (handle != 0)
            {
                firstFree = Entries[handle].Next;
            }
            else
            {
                if (firstUnused == Entries.Length) Resize(firstUnused * 2);
                handle = firstUnused++;
            }
            count++;
            ref Entry entry = ref Entries[handle];
            entry.Target = target;
            entry.Hash = hash;
            shared->Objects[handle].Type = type;
            return handle;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Chain(int handle)
        {
            ref Entry entry = ref Entries[handle];
            ref int first = ref chains[entry.Hash & (chains.Length - 1)];
            entry.Next = first;
            first = handle;
        }

        // Leaves no gaps, so a table that is full keeps its handles. Nothing changes until all is allocated.
        private void Resize(int capacity)
        {
            ChainWaiting();
            Entry[] old = Entries;
            var entries = new Entry[capacity];
            var emptyChains = new int[capacity];
            ObjectSlot* oldSlots = shared->Objects;
            ObjectSlot* slots = shared->Objects = NativeHeap.New<ObjectSlot>(capacity);
            shared->ObjectCapacity = capacity;
            shared->Addresses = FixedHeap.AddressesIn(entries);
            shared->AddressStride = FixedHeap.StrideOf(entries);
            Entries = entries;
            chains = emptyChains;
            firstFree = 0;
            firstUnused = 1;
            for (int handle = 1; handle < old.Length; handle++)
            {
                if (oldSlots[handle].Type == 0) continue;
                slots[firstUnused] = oldSlots[handle];
                entries[firstUnused] = old[handle];
                if (old[handle].Hash != Boxed) Chain(firstUnused);
                firstUnused++;
            }
            NativeHeap.Free(oldSlots);

            // Boehm may take a stray word for a pointer to so large an array, and keep all that it holds.
            Array.Clear(old, 0, old.Length);
        }

        public struct Entry
        {
            public object? Target;
            public int Hash;

            /// <summary>In its hash chain, the waiting list or the free list.</summary>
            public int Next;
        }
    }
}
