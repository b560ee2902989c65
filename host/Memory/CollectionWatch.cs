using System;

namespace Tidelock
{
    /// <summary>
    /// Garbage whose finalizer tells an environment that the managed collector has run, and leaves another
    /// like it. So wrappers that were never disposed are noticed, and a few large objects too.
    /// </summary>
    internal sealed class CollectionWatch
    {
        private readonly DropQueue queue;

        private CollectionWatch(DropQueue queue) => this.queue = queue;

        ~CollectionWatch()
        {
            bool isEnding = Environment.HasShutdownStarted || AppDomain.CurrentDomain.IsFinalizingForUnload();
            if (!isEnding && queue.NoteCollection()) Start(queue);
        }

        public static void Start(DropQueue queue) => GC.KeepAlive(new CollectionWatch(queue));
    }
}
