using System;
using System.IO;
using System.Linq;
using System.Reflection;
using StandIn;
using Tidelock;
using UnityEngine;

namespace Lifecycle
{
    /// <summary>Runs each public method of the test classes, in Play mode in a project of its own.</summary>
    internal static class Program
    {
        public static void Write(string path, string text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            File.WriteAllText(path, text);
        }

        public static LuaEnv Start(string main = "")
        {
            Write("Assets/StreamingAssets/Lua/main.lua", main);
            return new GameObject("Lua").AddComponent<LuaRuntime>().Env;
        }

        private static int Main()
        {
            Player.Load(typeof(LuaRuntime).Assembly);
            var tests = new[] { typeof(RuntimeTests), typeof(BehaviourTests), typeof(LoaderTests) }
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} passed, {tests.Count - passed} failed");
            return passed == tests.Count ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            string project = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Directory.CreateDirectory(Path.Combine(project, "Assets"));
            Directory.SetCurrentDirectory(project);
            Application.isEditor = true;
            Application.platform = RuntimePlatform.LinuxEditor;
            Application.streamingAssetsPath = project + "/Assets/StreamingAssets";
            Player.Play();
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAIL {test.Name}: {failure.InnerException}\n{string.Join("\n", Player.Console)}");
                return false;
            }
            finally
            {
                Player.Stop(newestFirst: true);
                Directory.SetCurrentDirectory(Path.GetTempPath());
                Directory.Delete(project, recursive: true);
            }
        }
    }
}
