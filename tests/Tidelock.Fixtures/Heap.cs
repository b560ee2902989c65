using System;
using System.Collections.Generic;
using System.Linq;

namespace Fixtures
{
    /// <summary>Watches the managed heap.</summary>
    public class Heap
    {
        readonly List<WeakReference> watched = new List<WeakReference>();

        /// <summary>False under Boehm, whose counter stands still.</summary>
        public static bool CountsAllocations => BytesAllocatedBy(() => GC.KeepAlive(new byte[1000])) >= 1000;

        public int Survivors => watched.Count(reference => reference.IsAlive);

        public static long BytesAllocatedBy(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }

        public Unit NewWatchedUnit()
        {
            var unit = new Unit();
            watched.Add(new WeakReference(unit));
            return unit;
        }
    }
}
