using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Tidelock;

namespace Fixtures
{
    /// <summary>
    /// Calls the C# API for scripts, so that the conformance suite covers it on every runtime.
    /// </summary>
    public static class LuaValues
    {
        public static int GetInt(LuaTable table, string key) => table.Get<int>(key);
        public static void SetPoint(LuaTable table, string key) => table.Set(key, new Vec3(1, 2, 3));
        public static int GetPath(LuaTable table, string path) => table.GetInPath<int>(path);
        public static void SetPath(LuaTable table, string path, int value) => table.SetInPath(path, value);
        public static bool Has(LuaTable table, string key) => table.ContainsKey(key);
        public static int LengthOf(LuaTable table) => table.Length;
        public static string Keys(LuaTable table) => Sorted(table.GetKeys<string>());
        public static string AsRecipe(LuaTable table) => table.Cast<Recipe>().ToString();
        public static void SetMetaTable(LuaTable table, LuaTable metatable) => table.SetMetaTable(metatable);

        public static string GetAt(LuaTable table, int index)
        {
            table.Get(index, out string value);
            return value;
        }

        public static string Entries(LuaTable table)
        {
            var entries = new List<string>();
            table.ForEach<string, int>((key, value) => entries.Add($"{key}={value}"));
            return Sorted(entries);
        }

        public static string Call(LuaFunction function) =>
            Text.Of(function.Call(1, "two", null, new Vec3(1, 2, 3)));
        public static int Add(LuaFunction function, int a, int b) => function.Func<int, int, int>(a, b);
        public static void Send(LuaFunction function, string text) => function.Action(text);
        public static int CastAndCall(LuaFunction function, int value) =>
            function.Cast<Func<int, int>>()(value);
        public static void SetEnv(LuaFunction function, LuaTable env) => function.SetEnv(env);

        public static object[] Run(LuaEnv env, byte[] source, string name, LuaTable scope) =>
            env.DoString(source, name, scope);

        public static void Serve(LuaEnv env, string module, string path, byte[] source) =>
            env.AddLoader((ref string name) =>
            {
                if (name != module) return null;
                name = path;
                return source;
            });

        public static void ServeBadly(LuaEnv env, string module) =>
            env.AddLoader((ref string name) =>
                name == module ? throw new InvalidOperationException("disk on fire") : null);

        /// <summary>
        /// Resumes a new coroutine with 1, 2, 3 and so on until it ends, and tells what each turn gave.
        /// </summary>
        public static string Drive(LuaEnv env, LuaFunction body)
        {
            var thread = env.NewThread(body);
            var turns = new StringBuilder();
            for (int turn = 1; thread.Status == LuaThreadStatus.Suspended; turn++)
                turns.Append(Text.Of(thread.Resume(turn)));
            return turns.Append(thread.Status).ToString();
        }

        public static string StatusOf(LuaThread thread) => thread.Status.ToString();
        public static string Resume(LuaThread thread, int value) => Text.Of(thread.Resume(value));

        static string Sorted(IEnumerable<string> items) =>
            string.Join(" ", items.OrderBy(item => item, StringComparer.Ordinal));
    }
}
