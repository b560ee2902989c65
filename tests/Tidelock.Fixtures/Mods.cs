using System;
using System.Collections.Generic;
using System.Threading;
using Tidelock;

namespace Fixtures
{
    /// <summary>Lets a test run scripts in another environment, with limits of its own.</summary>
    public static class Mods
    {
        /// <summary>The engine of the environments that fixtures open. The runner sets it.</summary>
        public static LuaEngine Engine;

        public static LuaEnv WithTimeLimit(double milliseconds) => new LuaEnv(new LuaOptions
        {
            TimeLimit = TimeSpan.FromMilliseconds(milliseconds),
            MemoryLimit = 64 << 20,
        });

        public static object Global(LuaEnv env, string name) => env.Global.Get<object>(name);

        /// <summary>The exception that the code ends in, or null.</summary>
        public static Exception FailureOf(LuaEnv env, string code) =>
            FailureOf(() => env.DoString(code, "=mod"));

        public static Exception FailureOfDelegate(LuaEnv env, string code) =>
            FailureOf(env.LoadString<Action>(code, "=mod"));

        static Exception FailureOf(Action action)
        {
            try
            {
                action();
                return null;
            }
            catch (LuaException exception)
            {
                return exception;
            }
        }
    }

    /// <summary>Ways for a script to spend its time in C#.</summary>
    public static class Delays
    {
        public static void Sleep(int milliseconds) => Thread.Sleep(milliseconds);

        public static string Space() => " ";

        public static void Swallow(Action action)
        {
            try
            {
                action();
            }
            catch (LuaException)
            {
                // As a game does that guards its callbacks.
            }
        }

        public static int Count(List<string> names) => names.Count;
        public static int Count(string[] names) => names.Length;
    }
}
