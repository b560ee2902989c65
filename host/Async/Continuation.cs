using System;
using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// Holds a coroutine's wait, and wakes it once what it awaits is complete. The awaiter owns it, so a
    /// coroutine whose awaiter is dropped can be collected. Any thread may use it.
    /// </summary>
    internal sealed class Continuation : LuaBase
    {
        private readonly SynchronizationContext? context;
        private int hasBeenCalled;

        public Continuation(Host host, int wait) : base(host, new Pending(host.Scheduler, wait))
        {
            // The base class only stands for the thread pool, and C#'s await ignores it too.
            SynchronizationContext? current = SynchronizationContext.Current;
            context = current?.GetType() == typeof(SynchronizationContext) ? null : current;
        }

        /// <summary>What the awaiter calls.</summary>
        public void OnCompleted()
        {
            if (Interlocked.Exchange(ref hasBeenCalled, 1) != 0 || Host.IsClosed) return;

            // At once where that is safe, since Unity's awaitables promise a point in the frame. Inside a
            // call it is not: the coroutine may have yet to yield.
            bool isAtHome = context != null && context == SynchronizationContext.Current;
            if (isAtHome && !Host.IsHeldByThisThread) Wake();
            else Schedule();
        }

        public void Wake()
        {
            try
            {
                Host.Call<LuaBase, Nothing>(Builtin.Wake, this);
            }
            catch (LuaException failure)
            {
                Host.Scheduler.Report(failure);
            }
            catch (ObjectDisposedException) when (Host.IsClosed)
            {
                // Closing has ended the coroutine.
            }
            catch (TimeoutException)
            {
                // Another thread kept the gate, and nobody is here to be told.
                Schedule();
                return;
            }
            Claim.End(Host.Dropped, canWait: true);
        }

        private void Schedule()
        {
            if (context == null) Host.Scheduler.Enqueue(this);
            else context.Post(self => ((Continuation)self!).Wake(), this);
        }

        // It ends also if the awaiter is collected: an await that can no longer complete is not pending.
        private sealed class Pending : Claim
        {
            private readonly Scheduler scheduler;

            public Pending(Scheduler scheduler, int wait) : base(wait)
            {
                this.scheduler = scheduler;
                scheduler.BeginAwait();
            }

            protected override void OnEnded() => scheduler.EndAwait();
        }
    }
}
