using System;
using System.Text;
using System.Threading;

namespace Tidelock.ZLua
{
    /// <summary>The process's one environment in the ZLua dialect. Any thread may use it.</summary>
    public static class LuaAppDomain
    {
        private static LuaEnv? current;

        /// <summary>For the next environment. Its dialect is ZLua whatever they say.</summary>
        public static LuaOptions Options { get; set; } = new LuaOptions();

        /// <summary>The environment, for all that ZLua's own API lacks.</summary>
        public static LuaEnv Env =>
            Volatile.Read(ref current)
                ?? throw new InvalidOperationException("call LuaAppDomain.Initialize first");

        /// <summary>Opens the environment.</summary>
        /// <param name="moduleLoader">
        /// Gives a module's source as a string or bytes, or null if it has none.
        /// </param>
        /// <exception cref="InvalidOperationException">It is already open.</exception>
        public static void Initialize(Func<string, object?> moduleLoader)
        {
            LuaEnv env = Open(moduleLoader);
            if (Interlocked.CompareExchange(ref current, env, null) == null) return;
            env.Dispose();
            throw new InvalidOperationException(
                "LuaAppDomain is already initialized; use Reset to start again");
        }

        /// <summary>
        /// Replaces the environment by a new one. The old one closes once no call is running in it, and its
        /// delegates then throw <see cref="ObjectDisposedException"/>.
        /// </summary>
        public static void Reset(Func<string, object?> moduleLoader) =>
            Interlocked.Exchange(ref current, Open(moduleLoader))?.Dispose();

        /// <summary>Closes the environment, if there is one.</summary>
        public static void Shutdown() => Interlocked.Exchange(ref current, null)?.Dispose();

        /// <summary>Requires a module, and gives one of the functions in the table that it returns.</summary>
        /// <exception cref="LuaScriptException">There is no such module or function.</exception>
        public static T GetFunction<T>(string luaModule, string luaMethodName) where T : MulticastDelegate
        {
            if (string.IsNullOrEmpty(luaModule))
                throw new ArgumentException("it is empty", nameof(luaModule));
            if (string.IsNullOrEmpty(luaMethodName))
                throw new ArgumentException("it is empty", nameof(luaMethodName));

            using LuaFunction require = Env.Global.Get<LuaFunction>("require");
            using LuaTable module = require.Func<string, object>(luaModule) as LuaTable
                ?? throw new LuaScriptException($"module '{luaModule}' does not return a table");
            return module.Get<T>(luaMethodName)
                ?? throw new LuaScriptException($"module '{luaModule}' has no function '{luaMethodName}'");
        }

        private static LuaEnv Open(Func<string, object?> moduleLoader)
        {
            if (moduleLoader == null) throw new ArgumentNullException(nameof(moduleLoader));
            var env = new LuaEnv(Options.In(LuaDialect.ZLua));
            env.AddLoader((ref string name) => moduleLoader(name) switch
            {
                null => null,
                byte[] bytes => bytes,
                string text => Encoding.UTF8.GetBytes(text),
                var other => throw new InvalidOperationException(
                    $"the loader gave a {other.GetType()} for '{name}'; it must give a string or bytes"),
            });
            return env;
        }
    }
}
