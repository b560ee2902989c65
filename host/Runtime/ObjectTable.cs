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

        public ObjectTable(Shared* shared)
        {
            this.shared = shared;
            Entries = Array.Empty<Entry>();
            chains = Array.Empty<int>();
            firstFree = 0;
            firstUnused = 1;
            Resize(InitialCapacity);
        }

        /// <summary>The object, or a copy if it is a boxed struct.</summary>
        public object? GetUnshared(int handle)
        {
            ref Entry entry = ref Entries[handle];
            return entry.Hash == Boxed ? RuntimeHelpers.GetObjectValue(entry.Target) : entry.Target;
        }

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

        public void Release(int* handles, int count)
        {
            Entry[] entries = Entries;
            for (int i = 0; i < count; i++)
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

        // Only a full table grows, so there is no free list to keep. Nothing changes until all is allocated.
        private void Resize(int capacity)
        {
            var entries = new Entry[capacity];
            var emptyChains = new int[capacity];
            int old = Entries.Length;
            shared->Objects =
                (ObjectSlot*)NativeHeap.Resize(shared->Objects, (long)capacity * sizeof(ObjectSlot));
            new Span<ObjectSlot>(shared->Objects + old, capacity - old).Clear();
            shared->ObjectCapacity = capacity;
            shared->Addresses = FixedHeap.AddressesIn(entries);
            shared->AddressStride = FixedHeap.StrideOf(entries);

            Array.Copy(Entries, entries, old);
            Entries = entries;
            chains = emptyChains;
            for (int handle = 1; handle < old; handle++)
            {
                if (entries[handle].Hash != Boxed) Chain(handle);
            }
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
