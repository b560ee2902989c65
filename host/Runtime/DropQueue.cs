using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// References that C# has finished with, until the core asks for them. A host owns it. Any thread may
    /// use it, even after the environment has closed.
    /// </summary>
    internal sealed unsafe class DropQueue
    {
        private const int MostWaiting = 64;

        private readonly List<int> references = new List<int>();
        private Shared* shared;

        public DropQueue(Shared* shared) => this.shared = shared;

        /// <summary>What holds next to nothing may wait for others, so that they share one request.</summary>
        public void Add(int reference, bool canWait)
        {
            lock (references)
            {
                if (shared == null) return;
                references.Add(reference);
                if (!canWait || references.Count >= MostWaiting) shared->Chores = 1;
            }
        }

        /// <summary>Moves references into a buffer, and says how many.</summary>
        public int Take(int* buffer, int capacity, OwnerTable owners)
        {
            lock (references)
            {
                int count = 0, left = references.Count;
                while (count < capacity && left > 0) buffer[count++] = references[--left];
                references.RemoveRange(left, count);
                owners.Remove(buffer, count);
                if (left > 0) shared->Chores = 1;
                return count;
            }
        }

        /// <summary>Tells the core that the managed collector has run. False once it has closed.</summary>
        public bool NoteCollection()
        {
            lock (references)
            {
                if (shared == null) return false;
                shared->HostCollected = 1;
                shared->Chores = 1;
                return true;
            }
        }

        public void Shrink()
        {
            lock (references) references.TrimExcess();
        }

        public void Close()
        {
            lock (references) shared = null;
        }
    }
}
