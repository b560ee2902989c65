using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tidelock
{
    // The gate lets one thread in at a time, as often as it likes. It is held from before a frame is written
    // until its results are read. Any thread may use it.
    //
    // A compare-and-swap is a third of a short call, so at first the gate is lent to the thread that made it,
    // which only counts its depth. The first other thread to come ends that for good. Each side writes its
    // own flag and then reads the other's, and the newcomer alone pays for the barrier between the two.
    internal sealed partial class Host
    {
        private const int Free = -1;
        private const int Closed = -2;
        private const int Lent = -3;

        private readonly TimeSpan lockTimeout;

        // Closed until the constructor ends, so that the finalizer leaves a half-made host alone.
        private volatile int owner = Closed;
        private volatile bool isDisposeRequested;
        private int reentries;

        // The thread that it was lent to, and the same until another comes. Only it writes its depth.
        private int borrower = Free;
        private volatile int favoured = Free;
        private volatile int borrowerDepth;

        public bool IsClosed => owner == Closed;

        /// <summary>For the thread that holds the gate.</summary>
        public bool IsOutermost => owner == Lent ? borrowerDepth == 1 : reentries == 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Enter()
        {
            int thread = Caller.Id;
            if (Platform.HasProcessWideBarrier && borrower == thread)
            {
                int depth = borrowerDepth;
                borrowerDepth = depth + 1;
                if (favoured == thread || depth != 0) return;
                borrowerDepth = 0;
            }
            if (owner == thread) reentries++;
            else if (thread != 0 && Interlocked.CompareExchange(ref owner, thread, Free) == Free)
                anchor.Hold(this);
            else EnterSlowly();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Exit()
        {
            if (Platform.HasProcessWideBarrier && owner == Lent)
            {
                if (isDisposeRequested && borrowerDepth == 1) Close();
                else borrowerDepth--;
            }
            else if (reentries != 0)
            {
                reentries--;
            }
            else if (isDisposeRequested)
            {
                Close();
            }
            else
            {
                anchor.Hold(null);
                owner = Free;
            }
        }

        /// <summary>Closes now if it can. Otherwise the call that is running closes as it ends.</summary>
        public void Dispose()
        {
            isDisposeRequested = true;
            if (!IsHeldByThisThread && Wait()) Close();
        }

        public bool IsHeldByThisThread =>
            owner == Caller.Id || (borrower == Caller.Id && borrowerDepth != 0);

        private void OpenGate()
        {
            Caller.Id = Environment.CurrentManagedThreadId;
            favoured = borrower = Platform.HasProcessWideBarrier ? Caller.Id : Free;
            owner = Platform.HasProcessWideBarrier ? Lent : Free;
        }

        private void CloseGate()
        {
            favoured = Free;
            bool isBorrowed = owner == Lent;
            owner = Closed;
            if (isBorrowed) borrowerDepth = 0;
        }

        private void EnterSlowly()
        {
            if (Wait()) return;
            int holder = owner;
            if (holder == Closed) throw new ObjectDisposedException(nameof(LuaEnv));
            if (holder == Lent) holder = borrower;
            throw new TimeoutException(
                $"this LuaEnv is in use by thread {holder}, and was not free within LuaOptions.LockTimeout "
                + $"({lockTimeout.TotalSeconds} s); it may be waiting for this thread, in a deadlock");
        }

        // False once the environment has closed or the time is up.
        private bool Wait()
        {
            long start = Stopwatch.GetTimestamp();
            EndLoan();
            for (var spinner = new SpinWait(); !TryTake(); spinner.SpinOnce())
            {
                double seconds = (Stopwatch.GetTimestamp() - start) / (double)Stopwatch.Frequency;
                if (IsClosed || (lockTimeout >= TimeSpan.Zero && seconds >= lockTimeout.TotalSeconds))
                    return false;
            }
            return true;
        }

        // From now on the borrower is either seen to be inside, or sees that it must queue.
        private void EndLoan()
        {
            if (owner != Lent) return;
            favoured = Free;
            if (borrower != Environment.CurrentManagedThreadId) Interlocked.MemoryBarrierProcessWide();
        }

        // Only after EndLoan.
        private bool TryTake()
        {
            Caller.Id = Environment.CurrentManagedThreadId;
            int seen = owner;
            bool isVacant = seen == Free || (seen == Lent && borrowerDepth == 0);
            if (!isVacant || Interlocked.CompareExchange(ref owner, Caller.Id, seen) != seen) return false;
            anchor.Hold(this);
            return true;
        }

        // Apart, since .NET has a shorter way to the thread statics of a class with no static constructor.
        private static class Caller
        {
            // The managed thread id, which Mono is slow to give; 0 until the thread first enters.
            [ThreadStatic]
            public static int Id;
        }
    }
}
