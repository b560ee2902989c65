using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// Answers TL_ASK_CYCLES. For one managed collection, each object is held as Lua holds its proxy: through
    /// the wrappers and bridges whose Lua values reach it. It needs the gate.
    /// </summary>
    internal sealed unsafe class CycleMirror
    {
        private const int StackSlotsToWipe = 2048;

        private readonly Host host;
        private readonly int* handles;
        private readonly int handleCount;
        private readonly int* groups;
        private readonly int* groupsEnd;
        private readonly int* holders;
        private readonly int* holdersEnd;

        // What references with no owner reach. They may be on their way to one.
        private Part?[] unowned = Array.Empty<Part?>();
        private int unownedCount;

        private Part? firstToRestore;

        private CycleMirror(Host host, long* frame)
        {
            this.host = host;
            handles = (int*)frame[0];
            handleCount = (int)frame[1];
            groups = (int*)frame[2];
            groupsEnd = groups + frame[3];
            holders = (int*)frame[4];
            holdersEnd = holders + frame[5];
        }

        public static void Collect(Host host, long* frame)
        {
            var mirror = new CycleMirror(host, frame);
            try
            {
                mirror.Build();
                WipeStack();
                GC.Collect();
            }
            finally
            {
                mirror.Restore();
            }
        }

        // Mono takes any word on the stack for a pointer, even one that an earlier call left there.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void WipeStack()
        {
            long* slots = stackalloc long[StackSlotsToWipe];
            new Span<long>(slots, StackSlotsToWipe).Clear();
        }

        // The table lets go last, so running out of memory loses nothing.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void Build()
        {
            ObjectTable.Entry[] entries = host.Objects.Entries;
            int groupCount = 0;
            for (int* group = groups; group < groupsEnd; group += *group + 1) groupCount++;

            // A part's number is its distance from the middle.
            var parts = new Part?[groupCount + 1 + handleCount];
            for (int i = 0; i < handleCount; i++)
                parts[groupCount + 1 + i] = new Part(entries[handles[i]].Target, i);
            int next = groupCount;
            for (int* group = groups; group < groupsEnd; group += *group + 1)
            {
                var members = new Part?[*group];
                for (int i = 0; i < members.Length; i++) members[i] = parts[groupCount + group[i + 1]];
                parts[--next] = new Part(members, Part.Group);
            }
            for (int* holder = holders; holder < holdersEnd; holder += 2)
                Attach(holder[0], parts[groupCount + holder[1]]);

            // One stray pointer to the array would otherwise keep everything.
            Array.Clear(parts, 0, parts.Length);
            for (int i = 0; i < handleCount; i++) entries[handles[i]].Target = null;
        }

        private void Attach(int reference, Part? part)
        {
            if (host.Owners.Find(reference) is LuaBase owner)
            {
                owner.Reaches = part;
            }
            else if (!host.Owners.IsOrphan(reference))
            {
                if (unownedCount == unowned.Length) Array.Resize(ref unowned, 2 * unownedCount + 4);
                unowned[unownedCount++] = part;
            }
        }

        // Allocates nothing.
        private void Restore()
        {
            foreach (Part? part in unowned) Enqueue(part);
            for (int* holder = holders; holder < holdersEnd; holder += 2)
            {
                LuaBase? owner = host.Owners.Find(*holder);
                if (owner != null)
                {
                    Enqueue(owner.Reaches);
                    owner.Reaches = null;
                }
                if (!host.Owners.IsOrphan(*holder)) *holder = 0;
                GC.KeepAlive(owner);
            }
            while (firstToRestore is Part part)
            {
                firstToRestore = part.Next;
                if (part.Index == Part.Group)
                {
                    foreach (Part? member in (Part?[])part.Content!) Enqueue(member);
                    continue;
                }
                host.Objects.Entries[handles[part.Index]].Target = part.Content;
                handles[part.Index] = 0;
            }
        }

        private void Enqueue(Part? part)
        {
            if (part == null || part.HasSurvived) return;
            part.HasSurvived = true;
            part.Next = firstToRestore;
            firstToRestore = part;
        }

        /// <summary>One of the objects, or a group of other parts.</summary>
        internal sealed class Part
        {
            public const int Group = -1;

            public readonly object? Content;

            /// <summary>Among the handles.</summary>
            public readonly int Index;

            public bool HasSurvived;
            public Part? Next;

            public Part(object? content, int index)
            {
                Content = content;
                Index = index;
            }
        }
    }
}
