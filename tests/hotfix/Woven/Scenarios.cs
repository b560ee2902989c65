using System;
using System.Linq;
using System.Threading;
using Tidelock;

namespace Woven
{
    /// <summary>What a test needs C# for: other environments, threads and the collector.</summary>
    [Hotfix]
    public static class Scenarios
    {
        public static event Action Tick;

        public static void RaiseTick() => Tick?.Invoke();

        public static void Pump(LuaEnv env)
        {
            env.Tick();
            Thread.Sleep(1);
        }

        /// <summary>Gives the script's result or its error, and what it printed.</summary>
        public static string InOtherEnv(string script)
        {
            string printed = "";
            using var env = new LuaEnv(new LuaOptions { Print = line => printed += line });
            try
            {
                return env.DoString(script)?.FirstOrDefault() + printed;
            }
            catch (LuaException failure)
            {
                return failure.Message;
            }
        }

        public static string ActAfterReload(string source, string changed)
        {
            using var env = new LuaEnv();
            env.AddLoader((ref string name) => System.Text.Encoding.UTF8.GetBytes(source));
            env.DoString("xlua.hotfix(CS.Woven.Middle, 'Act', require('fixes').act) CS.Woven.Leaf():Act()");
            source = changed;
            env.Reload("fixes");
            var leaf = new Leaf();
            leaf.Act();
            return leaf.Log;
        }

        /// <summary>How many results were neither the original's nor the patch's.</summary>
        public static int CallWhileEnvsComeAndGo(int rounds)
        {
            int wrong = 0;
            using var done = new CancellationTokenSource();
            var caller = new Thread(() =>
            {
                while (!done.IsCancellationRequested)
                {
                    if (Calc.Twice(4) is not (4 or 8) || Generic.Make<int>() is not (0 or 5)) wrong++;
                    Thread.Yield();
                }
            });
            caller.Start();
            for (int i = 0; i < rounds; i++)
            {
                InOtherEnv(@"
                    tidelock.hotfix(CS.Woven.Calc, 'Twice', function(original, x) return original(x) * 2 end)
                    xlua.hotfix(CS.Woven.Generic, 'Make', function() return 5 end)");
            }
            done.Cancel();
            caller.Join();
            return wrong;
        }

        /// <summary>How many finalizers of Doomed ran. The gate is free meanwhile.</summary>
        public static string FinalizeWith(string script)
        {
            string printed = "";
            using var env = new LuaEnv(new LuaOptions { Print = line => printed += line });
            env.DoString(script);
            Doomed.Finalized = 0;

            // A conservative collector could find a stale pointer on a stack that is still in use.
            var maker =
                new Thread(() => Enumerable.Range(0, 20).Select(_ => new Doomed()).Count(x => x != null));
            maker.Start();
            maker.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return (Doomed.Finalized > 0 ? "ran " : "did not run ") + printed;
        }

        public static long GarbageOfCalls(Calc calc)
        {
            var box = new Box<string>("a");
            long before = 0;
            for (int i = 0; i < 1100; i++)
            {
                if (i == 100) before = GC.GetAllocatedBytesForCurrentThread();
                calc.Add(1, 2);
                calc.Add(new Point(), new Point());
                box.Get();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        public static string ExceptionOf(Calc calc)
        {
            try
            {
                return calc.Throw().ToString();
            }
            catch (Exception failure)
            {
                return $"{failure.GetType().Name} {failure.InnerException?.GetType().Name} {failure.Message}";
            }
        }
    }
}
