using System;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>
    /// Finds the wrapper or bridge target that owns a reference, without keeping it alive. A host owns it,
    /// and it needs the gate.
    /// </summary>
    internal sealed unsafe class OwnerTable
    {
        private Entry[] entries = Array.Empty<Entry>();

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
            entry.IsOwned = true;
        }

        /// <summary>Null if it has been collected, or the reference has no owner.</summary>
        public LuaBase? Find(int reference) =>
            IsOwned(reference) ? (LuaBase?)entries[reference].Owner.Target : null;

        /// <summary>Whether it had an owner, which has been collected.</summary>
        public bool IsOrphan(int reference) => IsOwned(reference) && entries[reference].Owner.Target == null;

        /// <summary>For references that go back to the core.</summary>
        public void Remove(int* references, int count)
        {
            for (int i = 0; i < count; i++)
            {
                if (IsOwned(references[i])) entries[references[i]].IsOwned = false;
            }
        }

        public void Shrink()
        {
            int end = 0;
            for (int i = 0; i < entries.Length; i++)
            {
                if (entries[i].IsOwned) end = i + 1;
                else if (entries[i].Owner.IsAllocated) entries[i].Owner.Free();
            }
            Array.Resize(ref entries, end);
        }

        public void Free()
        {
            for (int i = 0; i < entries.Length; i++) entries[i].IsOwned = false;
            Shrink();
        }

        private bool IsOwned(int reference) => reference < entries.Length && entries[reference].IsOwned;

        private struct Entry
        {
            public GCHandle Owner;
            public bool IsOwned;
        }
    }
}
