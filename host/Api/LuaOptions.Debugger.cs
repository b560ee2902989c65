using System;

namespace Tidelock
{
    public sealed partial class LuaOptions
    {
        /// <summary>
        /// The debugger to start, or null for none. It cannot go with a <see cref="Sandbox"/>.
        /// </summary>
        public LuaDebugger? Debugger { get; set; }

        internal LuaOptions Checked() => Debugger == null || Sandbox == null
            ? this
            : throw new ArgumentException(
                "a sandbox cannot have a debugger, which needs the debug library, files and a socket");
    }
}
