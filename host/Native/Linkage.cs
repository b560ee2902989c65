// All that differs between programs that load the native libraries and those that have one linked in.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
#define TIDELOCK_STATIC
#endif

using System;
#if !TIDELOCK_STATIC
using System.Runtime.InteropServices;
#endif

namespace Tidelock
{
    internal static unsafe class Linkage
    {
#if TIDELOCK_STATIC
        public const string DefaultLibrary = "__Internal";

        public static bool IsStatic => true;

        public static Functions* FindOther(LuaEngine engine) =>
            throw new NotSupportedException($"the engine {engine} is not in this program");
#else
        public const string DefaultLibrary = "tidelock_lua54";

        public static bool IsStatic => false;

        public static Functions* FindOther(LuaEngine engine)
        {
            try
            {
                return engine == LuaEngine.Lua53 ? FindLua53() : FindLuaJit();
            }
            catch (DllNotFoundException problem)
            {
                throw new NotSupportedException(
                    $"the engine {engine} needs the native library "
                    + $"tidelock_{engine.ToString().ToLowerInvariant()}, which could not be loaded", problem);
            }
        }

        [DllImport("tidelock_lua53", EntryPoint = "tl_functions",
            CallingConvention = CallingConvention.Cdecl)]
        private static extern Functions* FindLua53();

        [DllImport("tidelock_luajit", EntryPoint = "tl_functions",
            CallingConvention = CallingConvention.Cdecl)]
        private static extern Functions* FindLuaJit();
#endif
    }
}
