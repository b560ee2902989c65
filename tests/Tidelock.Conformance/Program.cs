using System;
using System.IO;
using System.Linq;

namespace Tidelock.Conformance
{
    static class Program
    {
        const string Usage = @"Usage: Tidelock.Conformance SUITE_FOLDER [MODE] [PART_OF_FILE_NAME...]
Modes, which all cut long loops short:
  --cut-loops  only that
  --fail-each  fail each native allocation in turn; needs a checked build of the library
  --fail-some  the same for a seeded sample";

        internal static int Main(string[] args)
        {
            if (args.Length == 0 || !Directory.Exists(args[0]))
            {
                if (args.Length > 0) Console.Error.WriteLine($"No such folder: {args[0]}");
                Console.Error.WriteLine(Usage);
                return 1;
            }

            ILookup<bool, string> words =
                args.Skip(1).ToLookup(word => word.StartsWith("--", StringComparison.Ordinal));
            string mode = words[true].Any() ? string.Join(" ", words[true]) : null;
            string engine = Environment.GetEnvironmentVariable("CONFORMANCE_ENGINE") ?? "lua54";
            var options = new LuaOptions { Engine = Enum.Parse<LuaEngine>(engine, ignoreCase: true) };
            Fixtures.Mods.Engine = options.Engine;
            var suite = new Suite(args[0], () => new LuaEnv(options)) { CutsLoops = mode != null };
            var shortage = new Shortage(suite);
            Action<string, Action<Outcome>> run = mode switch
            {
                null or "--cut-loops" => suite.Run,
                "--fail-each" => shortage.FailEach,
                "--fail-some" => shortage.FailSome,
                _ => null,
            };
            if (run == null)
            {
                Console.Error.WriteLine($"No such mode: {mode}\n{Usage}");
                return 1;
            }

            int passed = 0, failed = 0;
            foreach (string file in suite.Files(words[false].ToArray()))
            {
                // Named first, so that a crash of the process shows where it happened.
                Console.WriteLine(file);
                run(file, outcome =>
                {
                    if (outcome.Verdict == Verdict.Passed) passed++;
                    else Print(outcome);
                    if (outcome.Verdict == Verdict.Failed) failed++;
                });
            }

            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        static void Print(Outcome outcome)
        {
            string verdict = outcome.Verdict == Verdict.Failed ? "FAIL" : "SKIP";
            Console.WriteLine($"{verdict} {outcome.File}: {outcome.Test}");
            Console.WriteLine("    " + outcome.Message.Replace("\n", "\n    "));
        }
    }
}
