using System;

namespace Tidelock
{
    /// <summary>
    /// Which Lua runs an environment's scripts. Each has a native library of its own, and one process may
    /// use them all.
    /// </summary>
    public enum LuaEngine
    {
        /// <summary>Lua 5.4: the default, which calls C# fastest and has every feature.</summary>
        Lua54,

        /// <summary>Lua 5.3 with its 5.2 compatibility, which is what most xLua games run.</summary>
        Lua53,

        /// <summary>LuaJIT 2.1, which is what ToLua games run.</summary>
        LuaJit,
    }

    public sealed partial class LuaOptions
    {
        private LuaEngine engine = Core.DefaultEngine;

        /// <summary>
        /// <see cref="LuaEngine.Lua54"/> by default. Where the native code is linked into the program, as on
        /// iOS and WebGL, the default is the one engine that was linked.
        /// </summary>
        public LuaEngine Engine
        {
            get => engine;
            set => engine = Enum.IsDefined(typeof(LuaEngine), value)
                ? value
                : throw new ArgumentOutOfRangeException(nameof(Engine));
        }
    }
}
