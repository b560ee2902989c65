using System;
using System.IO;
using System.Linq;

namespace Tidelock.Conformance
{
    static class Program
    {
        internal static int Main(string[] args)
        {
            if (args.Length == 0 || !Directory.Exists(args[0]))
            {
                if (args.Length > 0) Console.Error.WriteLine($"No such folder: {args[0]}");
                Console.Error.WriteLine("Usage: Tidelock.Conformance SUITE_FOLDER [PART_OF_FILE_NAME...]");
                return 1;
            }

            int passed = 0, failed = 0;
            var suite = new Suite(args[0], () => new LuaEnv());
            foreach (string file in suite.Files(args.Skip(1).ToArray()))
            {
                // Named first, so that a crash of the process shows where it happened.
                Console.WriteLine(file);
                suite.Run(file, outcome =>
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
