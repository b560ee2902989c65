using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// Interrupts an environment's call once it has run for too long. A host owns it. One thread looks after
    /// all of them, and lives while there are any; it is not the pool's, which a busy game can starve.
    /// </summary>
    internal sealed unsafe class Watchdog
    {
        // A call is first seen up to one look after it began, so it is stopped late, never early.
        private const int LooksPerLimit = 8;
        private const double LeastMillisecondsBetweenLooks = 1;
        private const double MostMillisecondsBetweenLooks = 1000;

        private static readonly List<Watchdog> All = new List<Watchdog>();
        private static readonly Stopwatch Clock = Stopwatch.StartNew();
        private static bool hasThread;

        private readonly Shared* shared;
        private readonly double limit;
        private uint seenCall;
        private double seenAt;

        private Watchdog(Shared* shared, TimeSpan limit)
        {
            this.shared = shared;
            this.limit = limit.TotalMilliseconds;
        }

        /// <summary>The cause of a failure, if its call was overdue. Needs the gate.</summary>
        public TimeoutException? Cause =>
            shared->OverdueCall != 0 && shared->TimedCall - shared->OverdueCall <= 1
                ? new TimeoutException($"a call ran for longer than LuaOptions.TimeLimit ({limit} ms)")
                : null;

        public static Watchdog Start(Shared* shared, TimeSpan limit)
        {
            var watchdog = new Watchdog(shared, limit);
            lock (All)
            {
                if (!hasThread)
                    new Thread(Patrol) { IsBackground = true, Name = "Tidelock watchdog" }.Start();
                hasThread = true;
                All.Add(watchdog);
                Monitor.Pulse(All);
            }
            return watchdog;
        }

        /// <summary>After this, the shared memory may be freed.</summary>
        public void Stop()
        {
            lock (All)
            {
                All.Remove(this);
                Monitor.Pulse(All);
            }
        }

        private static void Patrol()
        {
            lock (All)
            {
                while (All.Count > 0)
                {
                    double pause = MostMillisecondsBetweenLooks;
                    foreach (Watchdog watchdog in All) pause = Math.Min(pause, watchdog.Look());
                    Monitor.Wait(All, (int)Math.Ceiling(Math.Max(pause, LeastMillisecondsBetweenLooks)));
                }
                hasThread = false;
            }
        }

        // Gives the milliseconds until it should look again.
        private double Look()
        {
            // The clock is read on both sides, since this thread may be held up at any point.
            double now = Clock.Elapsed.TotalMilliseconds;
            uint call = shared->TimedCall;
            if (call != seenCall || call % 2 == 0)
            {
                seenCall = call;
                seenAt = Clock.Elapsed.TotalMilliseconds;
            }
            else if (now - seenAt >= limit)
            {
                shared->OverdueCall = call;
                shared->Interrupt = 1;
                return limit / LooksPerLimit;
            }
            return Math.Min(limit / LooksPerLimit, seenAt + limit - now);
        }
    }
}
