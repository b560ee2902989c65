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

        /// <summary>Whether <c>harness.many</c> gives small numbers, for slow runs.</summary>
        public bool CutsLoops { get; set; }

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
        public void Run(string file, Action<Outcome> report) => Open(file, report, (env, tests) =>
        {
            foreach (Test test in tests) report(test.Run());
        });

        /// <summary>Loads a file in a new environment, which lasts until this returns.</summary>
        internal void Open(string file, Action<Outcome> report, Action<LuaEnv, Test[]> use)
        {
            try
            {
                using LuaEnv env = createEnv();
                env.AddLoader(LoadSupportModule);
                env.Global.Set("luaenv", env);
                if (CutsLoops) env.Global.Set("cuts_loops", true);
                byte[] source = File.ReadAllBytes(Path.Combine(folder, file));
                using var admits = env.LoadString<LuaFunction>("return require('engine').admits(...)");
                if (admits.Func<byte[], bool>(source)) env.DoString(source, "@" + file);

                using var tests = (LuaTable)env.DoString("return require('harness').tests")[0];
                if (tests.Length == 0)
                    report(new Outcome(file, "(the file)", Verdict.Failed, "It declares no test."));
                use(env, Enumerable.Range(1, tests.Length)
                    .Select(i => new Test(file, tests.Get<int, LuaTable>(i))).ToArray());
            }
            catch (Exception exception)
            {
                report(new Outcome(file, "(the file)", Verdict.Failed, Test.Describe(exception)));
            }
        }

        byte[] LoadSupportModule(ref string name)
        {
            string path = Path.Combine(folder, "support", name + ".lua");
            if (!File.Exists(path)) return null;
            name = $"support/{name}.lua";
            return File.ReadAllBytes(path);
        }
    }
}
