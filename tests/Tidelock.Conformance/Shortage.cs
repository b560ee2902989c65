using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;

namespace Tidelock.Conformance
{
    /// <summary>
    /// Runs tests while native memory runs out. A test may then fail, but only by a LuaException
    /// that unwinds C# properly, and the environment must work afterwards.
    /// </summary>
    sealed class Shortage
    {
        // Lua collects and tries once more before it gives up on an allocation.
        const long OneAllocation = 2;
        const long AllThatFollow = long.MaxValue;

        // A test that allocates more than this is in a loop.
        const int SweptWhole = 2000;
        const int SampledRounds = 6;
        const int SampledTests = 12;

        const string Probe = "return CS.System.Version(1, 2):ToString()";

        // A test that sleeps or waits for a time limit would take hours to run again after each shortage.
        static readonly TimeSpan MostRepeating = TimeSpan.FromSeconds(5);

        readonly Suite suite;

        public Shortage(Suite suite) => this.suite = suite;

        /// <summary>
        /// Reports once for each shortage. After each, the test must pass in the same environment.
        /// </summary>
        public void FailEach(string file, Action<Outcome> report)
        {
            Sweep(file, OneAllocation, SweptWhole, report);
            Sweep(file, AllThatFollow, 0, report);
        }

        /// <summary>Reports once for each shortage. Tests need not be able to run twice.</summary>
        public void FailSome(string file, Action<Outcome> report)
        {
            var random = new Random(file.Sum(letter => letter));
            for (int round = 0; round < SampledRounds; round++)
            {
                long failures = round % 2 == 0 ? OneAllocation : AllThatFollow;
                suite.Open(file, report, (env, tests) =>
                {
                    foreach (Test test in tests.Where(_ => random.Next(tests.Length) < SampledTests))
                        Try(env, test, random.Next(16 << random.Next(6)), failures, repeats: null, report);
                });
            }
        }

        /// <summary>Returns how many of the failures last asked for never happened.</summary>
        [DllImport("tidelock_lua54", EntryPoint = "tl_test_fail_allocations",
            CallingConvention = CallingConvention.Cdecl)]
        static extern long FailAllocations(long allowed, long failures);

        // Whether later allocations of the test are worth failing.
        static bool Try(LuaEnv env, Test test, long allowed, long failures, Stopwatch repeats,
            Action<Outcome> report)
        {
            if (test.IsSkipped) return false;
            env.Global.Set("is_starved", true);
            string fault = RunShort(env, test, allowed, failures);
            bool hasFailed = FailAllocations(0, 0) != failures;
            env.Global.Set("is_starved", false);
            if (!hasFailed) return false;

            if (fault == null && !Equals(env.DoString(Probe)[0], "1.2"))
                fault = "the environment gave a wrong value";
            if (fault == null && repeats?.Elapsed < MostRepeating) fault = RunAgain(test, repeats);
            string which = failures == OneAllocation ? "" : " and all that follow";
            report(fault == null
                ? test.Ended(Verdict.Passed)
                : test.Ended(Verdict.Failed, $"With allocation {allowed + 1}{which} failing, {fault}"));
            return fault == null;
        }

        static string RunAgain(Test test, Stopwatch repeats)
        {
            repeats.Start();
            Outcome outcome = test.Run();
            repeats.Stop();
            return outcome.Verdict == Verdict.Failed ? "it failed when run again: " + outcome.Message : null;
        }

        // From a callback, so that the error has both Lua and C# to pass through. Says what went wrong.
        static string RunShort(LuaEnv env, Test test, long allowed, long failures)
        {
            bool hasUnwound = false;
            Action callback = () =>
            {
                try
                {
                    FailAllocations(allowed, failures);
                    test.Call();
                }
                finally
                {
                    hasUnwound = true;
                }
            };
            using LuaFunction call = env.LoadString("(...)()");
            try
            {
                call.Call(callback);
            }
            catch (LuaException exception)
            {
                if (exception.Message.Length == 0) return "the error had no message";
            }
            catch (Exception exception)
            {
                return "it threw " + exception;
            }
            return hasUnwound ? null : "a finally block was skipped";
        }

        // Past the first `whole` allocations it takes longer and longer strides.
        void Sweep(string file, long failures, long whole, Action<Outcome> report)
        {
            var repeats = new Dictionary<int, Stopwatch>();
            var finished = new HashSet<int>();
            bool hasMore = true;
            for (long allowed = 0; hasMore; allowed += allowed < whole ? 1 : 1 + allowed / 8)
            {
                // Each round has a new environment, so that what is made on first use is made again.
                hasMore = false;
                suite.Open(file, report, (env, tests) =>
                {
                    foreach (int i in Enumerable.Range(0, tests.Length).Where(i => !finished.Contains(i)))
                    {
                        if (allowed == 0) repeats[i] = tests[i].RunsOnce ? null : new Stopwatch();
                        if (Try(env, tests[i], allowed, failures, repeats[i], report)) hasMore = true;
                        else finished.Add(i);
                    }
                });
            }
        }
    }
}
