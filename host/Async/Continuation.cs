using System;
using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// Wakes a coroutine once what it awaits is complete. The awaiter owns it, so a coroutine whose awaiter
    /// is dropped can be collected. Any thread may use it.
    /// </summary>
    internal sealed class Continuation
    {
        private readonly LuaBase wait;
        private readonly SynchronizationContext? context;
        private int hasBeenCalled;

        public Continuation(LuaBase wait)
        {
            this.wait = wait;
            wait.Host.Scheduler.BeginAwait();

            // The base class only stands for the thread pool, and C#'s await ignores it too.
            SynchronizationContext? current = SynchronizationContext.Current;
            context = current?.GetType() == typeof(SynchronizationContext) ? null : current;
        }

        // An await that can no longer complete is not pending.
        ~Continuation() => wait.Host.Scheduler.EndAwait();

        /// <summary>What the awaiter calls.</summary>
        public void OnCompleted()
        {
            if (Interlocked.Exchange(ref hasBeenCalled, 1) != 0 || wait.Host.IsClosed) return;

            // At once where that is safe, since Unity's awaitables promise a point in the frame. Inside a
            // call it is not: the coroutine may have yet to yield.
            bool isAtHome = context != null && context == SynchronizationContext.Current;
            if (isAtHome && !wait.Host.IsHeldByThisThread) Wake();
            else Schedule();
        }

        public void Wake()
        {
            Host host = wait.Host;
            try
            {
                host.Call<LuaBase, Nothing>(Builtin.Wake, wait);
            }
            catch (LuaException failure)
            {
                host.Scheduler.Report(failure);
            }
            catch (ObjectDisposedException) when (host.IsClosed)
            {
                // Closing has ended the coroutine.
            }
            catch (TimeoutException)
            {
                // Another thread kept the gate, and nobody is here to be told.
                Schedule();
                return;
            }
            GC.SuppressFinalize(this);
            host.Scheduler.EndAwait();
            wait.Dispose();
        }

        private void Schedule()
        {
            if (context == null) wait.Host.Scheduler.Enqueue(this);
            else context.Post(self => ((Continuation)self!).Wake(), this);
        }
    }
}
