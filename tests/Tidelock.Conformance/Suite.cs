using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Tidelock.Conformance
{
    /// <summary>
    /// Runs a folder of Lua test files, each in an environment of its own from the factory.
    /// Files find their modules in the folder's <c>support</c>, and their environment in <c>luaenv</c>.
    /// </summary>
    public sealed class Suite
    {
        // Lua sees loaded assemblies only, and the runtime loads them lazily.
        static readonly Type[] UsedByScripts =
        {
            typeof(Fixtures.Unit), typeof(Enumerable), typeof(HashSet<>), typeof(System.Numerics.BigInteger),
            typeof(System.Numerics.Vector3), typeof(System.Text.RegularExpressions.Regex),
        };

        readonly string folder;
        readonly Func<LuaEnv> createEnv;

        public Suite(string folder, Func<LuaEnv> createEnv)
        {
            this.folder = folder;
            this.createEnv = createEnv;
            GC.KeepAlive(UsedByScripts);
        }

        /// <summary>
        /// The test files whose names contain one of <paramref name="filters"/>, or all if there is none.
        /// </summary>
        public IEnumerable<string> Files(params string[] filters) =>
            Directory.GetFiles(folder, "*.lua")
                .Select(Path.GetFileName)
                .Where(name => filters.Length == 0 || filters.Any(filter => name.Contains(filter)))
                .OrderBy(name => name, StringComparer.Ordinal);

        /// <summary>
        /// Reports each test as it ends. A fault outside any test is reported as one more failure.
        /// </summary>
        public void Run(string file, Action<Outcome> report)
        {
            try
            {
                using LuaEnv env = createEnv();
                env.AddLoader(LoadSupportModule);
                env.Global.Set("luaenv", env);
                byte[] source = File.ReadAllBytes(Path.Combine(folder, file));
                using var admits = env.LoadString<LuaFunction>("return require('engine').admits(...)");
                if (admits.Func<byte[], bool>(source)) env.DoString(source, "@" + file);

                using var tests = (LuaTable)env.DoString("return require('harness').tests")[0];
                if (tests.Length == 0)
                    report(new Outcome(file, "(the file)", Verdict.Failed, "It declares no test."));
                for (int i = 1; i <= tests.Length; i++)
                {
                    using LuaTable test = tests.Get<int, LuaTable>(i);
                    report(RunTest(file, test));
                }
            }
            catch (Exception exception)
            {
                report(new Outcome(file, "(the file)", Verdict.Failed, Describe(exception)));
            }
        }

        static Outcome RunTest(string file, LuaTable test)
        {
            string name = test.Get<string>("name");
            string skipped = test.Get<string>("skipped");
            if (skipped != null) return new Outcome(file, name, Verdict.Skipped, skipped);
            try
            {
                using LuaFunction run = test.Get<LuaFunction>("run");
                run.Call();
                return new Outcome(file, name, Verdict.Passed);
            }
            catch (Exception exception)
            {
                return new Outcome(file, name, Verdict.Failed, Describe(exception));
            }
        }

        static string Describe(Exception exception) =>
            exception is LuaException ? exception.Message : exception.ToString();

        byte[] LoadSupportModule(ref string name)
        {
            string path = Path.Combine(folder, "support", name + ".lua");
            if (!File.Exists(path)) return null;
            name = $"support/{name}.lua";
            return File.ReadAllBytes(path);
        }
    }
}
