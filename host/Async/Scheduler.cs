using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// Runs timers, and awaits that have no context to resume on, from Tick. A host owns it. Answering needs
    /// the gate, and any thread may use the rest.
    /// </summary>
    internal sealed unsafe class Scheduler
    {
        // Locked, since a ConcurrentQueue would keep the size of its peak.
        private readonly Queue<Continuation> ready = new Queue<Continuation>();
        private readonly Dictionary<int, Job> jobs = new Dictionary<int, Job>();
        private readonly Host host;
        private readonly Func<double> clock;
        private readonly Action<LuaException>? unhandledError;
        private readonly double timeLimit;
        private long frames;
        private int awaiting;
        private volatile bool hasTimers;

        public Scheduler(Host host, LuaOptions options)
        {
            this.host = host;
            clock = options.Clock;
            unhandledError = options.UnhandledError;
            timeLimit = options.TimeLimit.TotalSeconds;
        }

        // The call comes first, since it notices the awaiters that have been collected.
        public bool HasPendingWork => host.Call<bool>(Builtin.HasTimers) || Volatile.Read(ref awaiting) > 0;

        public static double RealTime() => Stopwatch.GetTimestamp() / (double)Stopwatch.Frequency;

        public void Answer(Request request, long* frame)
        {
            switch (request)
            {
                case Request.Clock:
                    hasTimers = true;
                    *(double*)(frame + 1) = Now();
                    frame[0] = Interlocked.Read(ref frames);
                    break;
                case Request.Continuation:
                    var continuation = new Continuation(host, (int)frame[0]);
                    Values.WriteMade(host, (Value*)frame, new Action(continuation.OnCompleted));
                    break;
                case Request.NewJob:
                    WriteJob((Value*)frame, TypeRegistry.Get((int)frame[0]));
                    break;
                default:
                    var ending = (Job)host.Objects.Entries[(int)frame[0]].Target!;
                    frame[0] = ending.End(host, (JobEnd)frame[1], frame[2]) ? 1 : 0;
                    break;
            }
        }

        public void Enqueue(Continuation continuation)
        {
            lock (ready) ready.Enqueue(continuation);
        }

        public void Shrink()
        {
            lock (ready) ready.TrimExcess();
        }

        public void BeginAwait() => Interlocked.Increment(ref awaiting);

        public void EndAwait() => Interlocked.Decrement(ref awaiting);

        /// <summary>For an error that has no caller to go to.</summary>
        public void Report(LuaException failure)
        {
            if (unhandledError != null) unhandledError(failure);
            else host.Print("unhandled error in a coroutine: " + failure.Message);
        }

        /// <summary>
        /// Each resumption is a call with a time limit of its own, so none is stopped for another's sake.
        /// Once they have taken that long together, the rest are left for the next Tick.
        /// </summary>
        public void Tick()
        {
            long frame = Interlocked.Increment(ref frames);

            // Only those that are ready now, so that a loop of awaits gives up the frame.
            int awaits = ready.Count;
            bool isTimerDue = hasTimers;
            if (!isTimerDue && awaits == 0) return;
            double now = isTimerDue ? Now() : 0;
            double deadline = timeLimit > 0 ? RealTime() + timeLimit : 0;
            while ((isTimerDue || awaits > 0) && !host.IsClosed)
            {
                if (awaits-- > 0) TakeReady()?.Wake();
                isTimerDue = isTimerDue && RunTimer(frame, now);
                if (deadline != 0 && RealTime() >= deadline) return;
            }
        }

        private Continuation? TakeReady()
        {
            lock (ready) return ready.TryDequeue(out Continuation? next) ? next : null;
        }

        private void WriteJob(Value* answer, HostType task)
        {
            if (!jobs.TryGetValue(task.Id, out Job? sample)) jobs[task.Id] = sample = Job.For(task.Type);
            Job job = sample.NewLike();
            object awaitable = job.As(task.Type);
            Values.WriteMade(host, answer, job);
            if (task.Kind == Kind.Class) Values.WriteMade(host, answer + 1, awaitable);
            else Values.Write(host, answer + 1, awaitable);
        }

        private double Now()
        {
            double now = clock();
            return double.IsFinite(now)
                ? now
                : throw new InvalidOperationException($"LuaOptions.Clock gave {now}");
        }

        private bool RunTimer(long frame, double now)
        {
            try
            {
                return host.Call<long, double, bool>(Builtin.RunTimer, frame, now);
            }
            catch (LuaException failure)
            {
                Report(failure);

                // Nothing is due in frame 0. If even that fails, no timer was taken, and none ever would be.
                return !host.IsClosed && !host.Call<long, double, bool>(Builtin.RunTimer, 0, now);
            }
            catch (ObjectDisposedException) when (host.IsClosed)
            {
                return false;
            }
        }
    }
}
