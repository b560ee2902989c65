using System;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>
    /// Finds the wrapper or bridge target that owns a reference, without keeping it alive. A host owns it,
    /// and it needs the gate.
    /// </summary>
    /// <remarks>
    /// It also lets go of what collected owners held. A finalizer on each would be most of its cost.
    /// </remarks>
    internal sealed unsafe class OwnerTable
    {
        private Entry[] entries = Array.Empty<Entry>();
        private int collectionsSeen;

        /// <summary>Above every reference that has an owner.</summary>
        public int End => entries.Length;

        public void Add(LuaBase owner)
        {
            int reference = owner.Reference;
            if (reference >= entries.Length) Array.Resize(ref entries, reference * 2);

            // The core reuses numbers, so their handles are reused too.
            ref Entry entry = ref entries[reference];
            if (entry.Owner.IsAllocated) entry.Owner.Target = owner;
            else entry.Owner = GCHandle.Alloc(owner, GCHandleType.Weak);
            entry.Claim = owner.Claim;
        }

        /// <summary>Null if it has been collected, or the reference has no owner.</summary>
        public LuaBase? Find(int reference) =>
            IsOwned(reference) ? (LuaBase?)entries[reference].Owner.Target : null;

        /// <summary>Whether it had an owner, which has been collected.</summary>
        public bool IsOrphan(int reference) => IsOwned(reference) && entries[reference].Owner.Target == null;

        /// <summary>Ends the claims of collected owners, if the collector has run again.</summary>
        public void DropOrphans(DropQueue dropped)
        {
            // SGen does not count a full collection as one of the young too.
            int collections = GC.CollectionCount(0) + GC.CollectionCount(GC.MaxGeneration);
            if (collections == collectionsSeen) return;
            collectionsSeen = collections;
            for (int reference = entries.Length - 1; reference > 0; reference--)
            {
                if (IsOrphan(reference)) entries[reference].Claim!.End(dropped);
            }
        }

        /// <summary>For references that go back to the core.</summary>
        public void Remove(int* references, int count)
        {
            for (int i = 0; i < count; i++)
            {
                if (IsOwned(references[i])) entries[references[i]].Claim = null;
            }
        }

        public void Shrink()
        {
            int end = 0;
            for (int i = 0; i < entries.Length; i++)
            {
                if (IsOwned(i)) end = i + 1;
                else if (entries[i].Owner.IsAllocated) entries[i].Owner.Free();
            }
            Array.Resize(ref entries, end);
        }

        public void Free()
        {
            for (int i = 0; i < entries.Length; i++) entries[i].Claim = null;
            Shrink();
        }

        private bool IsOwned(int reference) => reference < entries.Length && entries[reference].Claim != null;

        private struct Entry
        {
            public GCHandle Owner;
            public Claim? Claim;
        }
    }
}
