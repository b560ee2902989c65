using System;
using System.Collections.Concurrent;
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
        private readonly ConcurrentQueue<Continuation> ready = new ConcurrentQueue<Continuation>();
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

        public bool HasPendingWork => Volatile.Read(ref awaiting) > 0 || host.Call<bool>(Builtin.HasTimers);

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
                    var continuation = new Continuation(LuaBase.Wrap(host, (int)frame[0], Kind.Object));
                    Values.WriteObject(host, (Value*)frame, new Action(continuation.OnCompleted));
                    break;
                case Request.NewJob:
                    Type task = TypeRegistry.Get((int)frame[0]).Type;
                    Job job = Job.For(task);
                    Values.WriteObject(host, (Value*)frame, job);
                    Values.Write(host, (Value*)frame + 1, job.As(task));
                    break;
                default:
                    var ending = (Job)host.Objects.Entries[(int)frame[0]].Target!;
                    frame[0] = ending.End(host, (JobEnd)frame[1], frame[2]) ? 1 : 0;
                    break;
            }
        }

        public void Enqueue(Continuation continuation) => ready.Enqueue(continuation);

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
            if (!hasTimers && ready.IsEmpty) return;

            // Only those that are ready now, so that a loop of awaits gives up the frame.
            int awaits = ready.Count;
            bool isTimerDue = hasTimers;
            double now = isTimerDue ? Now() : 0;
            double deadline = timeLimit > 0 ? RealTime() + timeLimit : 0;
            while ((isTimerDue || awaits > 0) && !host.IsClosed)
            {
                if (awaits-- > 0 && ready.TryDequeue(out Continuation? next)) next.Wake();
                isTimerDue = isTimerDue && RunTimer(frame, now);
                if (deadline != 0 && RealTime() >= deadline) return;
            }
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
