using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Threading;
using Tidelock;

namespace Fixtures
{
    /// <summary>
    /// Uses environments from several threads. A test's own environment is held by the thread that runs the
    /// test, so each of these opens others.
    /// </summary>
    public static class Threads
    {
        const string Counter = "count = 0; return function(step) count = count + step; return count end";

        /// <summary>How often one function ran, when each thread called it through one delegate.</summary>
        public static int CountCalls(int threads, int calls)
        {
            using var env = new LuaEnv();
            Func<int, int> add = env.LoadString<Func<Func<int, int>>>(Counter)();
            Together(threads, _ =>
            {
                for (int i = 0; i < calls; i++) add(1);
            });
            return add(0);
        }

        /// <summary>How many rounds of every kind of call gave the right answers.</summary>
        public static int MixCalls(int threads, int rounds)
        {
            using var env = new LuaEnv();
            int right = 0;
            Together(threads, thread =>
            {
                for (int round = 0; round < rounds; round++)
                {
                    if (UseEverything(env, $"t{thread}r{round}")) Interlocked.Increment(ref right);
                    if (thread == 0 && round % 100 == 0) GC.Collect();
                }
            });
            return right;
        }

        /// <summary>The same, where each thread opens and closes environments of its own.</summary>
        public static int MixCallsApart(int threads, int environments)
        {
            int right = 0;
            Together(threads, thread =>
            {
                for (int i = 0; i < environments; i++)
                {
                    using var env = new LuaEnv();
                    env.Global.Set("owner", thread);
                    if (UseEverything(env, $"t{thread}e{i}") && env.Global.Get<int>("owner") == thread)
                        Interlocked.Increment(ref right);
                }
            });
            return right;
        }

        /// <summary>How many threads were inside their own environments at one moment.</summary>
        public static int MeetInside(int threads)
        {
            using var meeting = new CountdownEvent(threads);
            int met = 0;
            Together(threads, _ =>
            {
                bool hasArrived = false;
                bool Arrive()
                {
                    hasArrived = true;
                    return meeting.Signal() || meeting.Wait(TimeSpan.FromSeconds(60));
                }

                try
                {
                    using var env = new LuaEnv();
                    var meet = env.LoadString<Func<Func<bool>, bool>>("return (...)()");
                    if (meet(Arrive)) Interlocked.Increment(ref met);
                }
                finally
                {
                    // A thread that ran out of memory must not keep the others waiting.
                    if (!hasArrived) meeting.Signal();
                }
            });
            return met;
        }

        /// <summary>How many threads got ObjectDisposedException, when one more disposed.</summary>
        public static int DisposeWhileCalled(int threads)
        {
            var env = new LuaEnv();
            Func<int, int> add = env.LoadString<Func<Func<int, int>>>(Counter)();
            int refused = 0;
            Together(threads + 1, thread =>
            {
                try
                {
                    while (add(1) < 100 || thread != 0)
                    {
                    }
                }
                catch (ObjectDisposedException)
                {
                    Interlocked.Increment(ref refused);
                }
                finally
                {
                    if (thread == 0) env.Dispose();
                }
            });
            return refused;
        }

        /// <summary>What a thread gets that calls in while the thread inside is waiting for it.</summary>
        public static Exception Deadlock()
        {
            using var env = new LuaEnv(new LuaOptions { LockTimeout = TimeSpan.FromMilliseconds(20) });
            var call = env.LoadString<Action<Action>>("(...)()");
            Exception failure = null;
            call(() => Together(2, thread =>
            {
                try
                {
                    env.Tick();
                }
                catch (TimeoutException exception)
                {
                    failure = exception;
                }
            }));
            return failure;
        }

        /// <summary>How many endless loops were stopped, each in its own environment.</summary>
        public static int StopLoops(int threads)
        {
            int stopped = 0;
            Together(threads, thread =>
            {
                using LuaEnv env = Mods.WithTimeLimit(10 + thread);
                if (Mods.FailureOf(env, "while true do end").Message.Contains($"limit of {10 + thread} ms"))
                    Interlocked.Increment(ref stopped);
            });
            return stopped;
        }

        static bool UseEverything(LuaEnv env, string name)
        {
            // Some of these are left for the finalizer's thread to release.
            LuaTable table = env.NewTable();
            table.Set("name", name);
            using LuaFunction function = env.LoadString(@"
                local entry = ...
                local names = CS.System.Collections.Generic.List(CS.System.String)()
                names:Add(entry.name)
                pcall(function() return names[1] end)
                return coroutine.wrap(function()
                  return names[0] .. CS.Fixtures.Delegates.Apply(function(a, b) return a + b end, 1, 2)
                end)()");
            env.Tick();
            return function.Func<LuaTable, string>(table) == name + "3" && table.Get<string>("name") == name;
        }

        // The caller is thread 0, since the thread that opened an environment has a way in of its own.
        static void Together(int count, Action<int> work)
        {
            using var start = new Barrier(count);
            var failures = new ConcurrentQueue<Exception>();
            void Run(int index)
            {
                try
                {
                    start.SignalAndWait();
                    work(index);
                }
                catch (Exception exception)
                {
                    failures.Enqueue(exception);
                }
            }

            Thread[] others = Enumerable.Range(1, count - 1).Select(i => new Thread(() => Run(i))).ToArray();
            foreach (Thread thread in others) thread.Start();
            Run(0);
            foreach (Thread thread in others) thread.Join();
            if (!failures.IsEmpty) throw new AggregateException(failures);
        }
    }
}
