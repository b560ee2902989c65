using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Tidelock;
using Tidelock.Conformance;

namespace DialectTests
{
    /// <summary>
    /// Runs each dialect's Lua tests and C# tests on each engine, from the repository's root.
    /// </summary>
    static class Program
    {
        static int passed, failed;

        /// <summary>The engine that is being tested.</summary>
        public static LuaEngine Engine { get; private set; }

        static int Main(string[] args)
        {
            if (args.Length == 0 || !Enum.TryParse(args[0], out CodeMode mode))
            {
                Console.Error.WriteLine("Usage: Tidelock.Dialects.Tests CODE_MODE [ENGINE...]");
                return 1;
            }
            LuaCode.Mode = mode;
            foreach (string name in args.Length > 1 ? args.Skip(1) : Enum.GetNames(typeof(LuaEngine)))
            {
                Engine = Enum.Parse<LuaEngine>(name, ignoreCase: true);
                RunScripts("tolua", LuaDialect.ToLua);
                RunScripts("zlua", LuaDialect.ZLua);
                RunMethods(typeof(LuaStateTests));
                RunMethods(typeof(LuaClientTests));
                RunMethods(typeof(LuaAppDomainTests));
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        public static LuaOptions Options(LuaDialect dialect = LuaDialect.XLua) => new LuaOptions
        {
            Engine = Engine,
            Dialect = dialect,
            IsAlive = value => value is not UnityEngine.Object engineObject || engineObject != null,
        };

        static void RunScripts(string folder, LuaDialect dialect)
        {
            var suite = new Suite(Path.Combine("tests", "dialects", folder), () =>
            {
                var env = new LuaEnv(Options(dialect));
                // The suite passes a file's bytes, which are no string here. Each file suits every engine.
                env.DoString(@"
                    package.path = 'tests/conformance/support/?.lua'
                    require('engine').admits = function() return true end");
                return env;
            });
            foreach (string file in suite.Files())
            {
                suite.Run(file, outcome => Count(
                    $"{folder}/{file}: {outcome.Test}",
                    outcome.Verdict == Verdict.Passed ? null : outcome.Message));
            }
        }

        static void RunMethods(Type tests)
        {
            foreach (MethodInfo test in tests.GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                try
                {
                    test.Invoke(null, null);
                    Count(test.Name, null);
                }
                catch (TargetInvocationException failure)
                {
                    Count(test.Name, failure.InnerException.ToString());
                }
            }
        }

        static void Count(string test, string failure)
        {
            if (failure == null) passed++;
            else Console.WriteLine(
                $"FAIL {++failed} on {Engine}, {test}\n    {failure.Replace("\n", "\n    ")}");
        }
    }
}
