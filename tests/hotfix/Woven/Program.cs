using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Tidelock;

namespace Woven
{
    /// <summary>Runs each test in an environment of its own, so that it starts with no patch.</summary>
    static class Program
    {
        static int Main(string[] args)
        {
            if (args.Length < 2)
            {
                Console.Error.WriteLine("Usage: Tidelock.Hotfix.Woven CODE_MODE TEST_FILE...");
                return 1;
            }

            // Scripts use these, which are not woven, so a trimmer must see them used.
            _ = (typeof(List<int>).GetMembers(), typeof(Marks.Unmarked).GetMembers());

            LuaCode.Mode = Enum.Parse<CodeMode>(args[0]);
            int passed = 0, failed = 0;
            foreach (string file in args.Skip(1))
            {
                for (int i = 1; ; i++)
                {
                    using LuaEnv env = Open(file);
                    LuaTable test =
                        ((LuaTable)env.DoString("return require('harness').tests")[0]).Get<int, LuaTable>(i);
                    if (test == null) break;
                    try
                    {
                        test.Get<LuaFunction>("run").Call();
                        passed++;
                    }
                    catch (LuaException failure)
                    {
                        Console.WriteLine(
                            $"FAIL {Path.GetFileName(file)}: {test.Get<string>("name")}\n{failure.Message}");
                        failed++;
                    }
                }
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        static LuaEnv Open(string file)
        {
            string engine = Environment.GetEnvironmentVariable("CONFORMANCE_ENGINE") ?? "lua54";
            var env = new LuaEnv(new LuaOptions { Engine = Enum.Parse<LuaEngine>(engine, ignoreCase: true) });
            string harness =
                Path.Combine(Path.GetDirectoryName(file), "../../conformance/support/harness.lua");
            env.AddLoader((ref string name) => name == "harness" ? File.ReadAllBytes(harness) : null);
            env.Global.Set("luaenv", env);
            env.DoString(File.ReadAllBytes(file), "@" + Path.GetFileName(file));
            return env;
        }
    }
}
