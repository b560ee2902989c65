using System;

namespace Tidelock
{
    public partial class LuaEnv
    {
        /// <summary>
        /// Gives a loaded module its new source and keeps its state. Live objects, stored callbacks and
        /// delegates run the new code from their next call.
        /// </summary>
        /// <param name="module">Its name, as given to <c>require</c>.</param>
        /// <exception cref="LuaException">It does not compile or run, and nothing in Lua has changed.</exception>
        public ReloadResult Reload(string module)
        {
            byte[] report = host.Call<string, byte[]>(
                Builtin.Reload, module ?? throw new ArgumentNullException(nameof(module)));
            return new ReloadResult(module, report);
        }

        /// <summary>From each module that a loader or <c>package.path</c> has found, to its path.</summary>
        internal LuaTable ModulePaths() => host.Call<LuaTable>(Builtin.Reload);
    }
}
