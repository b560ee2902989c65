using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tidelock
{
    // The gate lets one thread in at a time, as often as it likes. It is held from before a frame is written
    // until its results are read. Any thread may use it.
    internal sealed partial class Host
    {
        private const int Free = -1;
        private const int Closed = -2;

        // The managed thread id, which Mono is slow to give; 0 until the thread first enters.
        [ThreadStatic]
        private static int currentThread;

        private readonly TimeSpan lockTimeout;

        // Closed until the constructor ends, so that the finalizer leaves a half-made host alone.
        private volatile int owner = Closed;
        private volatile bool isDisposeRequested;
        private int reentries;

        public bool IsClosed => owner == Closed;

        /// <summary>For the thread that holds the gate.</summary>
        public bool IsOutermost => reentries == 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Enter()
        {
            int thread = currentThread;
            if (owner == thread) reentries++;
            else if (thread != 0 && Interlocked.CompareExchange(ref owner, thread, Free) == Free)
                anchor.Hold(this);
            else EnterSlowly();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Exit()
        {
            if (reentries != 0)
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
            if (owner != currentThread && Wait()) Close();
        }

        private void EnterSlowly()
        {
            if (Wait()) return;
            int holder = owner;
            if (holder == Closed) throw new ObjectDisposedException(nameof(LuaEnv));
            throw new TimeoutException(
                $"this LuaEnv is in use by thread {holder}, and was not free within LuaOptions.LockTimeout "
                + $"({lockTimeout.TotalSeconds} s); it may be waiting for this thread, in a deadlock");
        }

        // False once the environment has closed or the time is up.
        private bool Wait()
        {
            long start = Stopwatch.GetTimestamp();
            for (var spinner = new SpinWait(); !TryTake(); spinner.SpinOnce())
            {
                double seconds = (Stopwatch.GetTimestamp() - start) / (double)Stopwatch.Frequency;
                if (IsClosed || (lockTimeout >= TimeSpan.Zero && seconds >= lockTimeout.TotalSeconds))
                    return false;
            }
            return true;
        }

        private bool TryTake()
        {
            currentThread = Environment.CurrentManagedThreadId;
            if (owner != Free || Interlocked.CompareExchange(ref owner, currentThread, Free) != Free)
                return false;
            anchor.Hold(this);
            return true;
        }
    }
}
