using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// The objects that Lua can reach, by handle and by identity. It lies inside its host, which saves thunks
    /// a load, so it must never be copied. It needs the gate.
    /// </summary>
    internal unsafe struct ObjectTable
    {
        private const int InitialCapacity = 64;

        // The hash of an entry that is in no chain.
        private const int Boxed = -1;

        /// <summary>By handle. An array of structs, so that a store needs no covariance check.</summary>
        public Entry[] Entries;

        private readonly Shared* shared;

        // The first handle of each hash chain. Handle 0 ends chains and the free list.
        private int[] chains;
        private int firstFree;
        private int firstUnused;
        private int count;

        // Of the count, since the last chance to shrink.
        private int peak;

        public ObjectTable(Shared* shared)
        {
            this.shared = shared;
            Entries = Array.Empty<Entry>();
            chains = Array.Empty<int>();
            firstFree = 0;
            firstUnused = 1;
            count = peak = 0;
            Resize(InitialCapacity);
        }

        /// <summary>The object, or a copy if it is a boxed struct.</summary>
        public object? GetUnshared(int handle)
        {
            ref Entry entry = ref Entries[handle];
            return entry.Hash == Boxed ? RuntimeHelpers.GetObjectValue(entry.Target) : entry.Target;
        }

        /// <summary>Null for a boxed struct, and for a number that is no handle.</summary>
        public object? FindShared(int handle) =>
            (uint)handle < (uint)Entries.Length && Entries[handle].Hash != Boxed ? Entries[handle].Target : null;

        /// <summary>The handle that the object has, or a new one.</summary>
        public int HandleOf(object target)
        {
            // Boehm's hash comes from the address, and its low bits repeat.
            int hash = RuntimeHelpers.GetHashCode(target) & int.MaxValue;
            hash ^= hash >> 15;

            Entry[] entries = Entries;
            int handle = chains[hash & (chains.Length - 1)];
            while (handle != 0)
            {
                ref Entry entry = ref entries[handle];
                if (entry.Target == target) return handle;
                handle = entry.Next;
            }
            return AddChained(target, hash);
        }

        /// <summary>Adds a private copy of a struct, which has no identity to keep.</summary>
        public int AddBox(object box, int type) => Add(box, Boxed, type);

        public void Release(int* handles, int length)
        {
            peak = Math.Max(peak, count);
            count -= length;
            Entry[] entries = Entries;
            for (int i = 0; i < length; i++)
            {
                int handle = handles[i];
                ref Entry entry = ref entries[handle];
                if (entry.Hash != Boxed)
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

        /// <summary>Packs a table that is far too large, which changes handles. Says whether it did.</summary>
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

        private int AddChained(object target, int hash)
        {
            int handle = Add(target, hash, TypeRegistry.OfInstance(target).Id);
            Chain(handle);
            return handle;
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

            /// <summary>In its hash chain, or in the free list.</summary>
            public int Next;
        }
    }
}
