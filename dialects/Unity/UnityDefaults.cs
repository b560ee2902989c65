using Tidelock.ToLua;
using Tidelock.ZLua;
using UnityEngine;

namespace Tidelock.Dialects
{
    /// <summary>Gives both dialects Unity's log, and its test for destroyed objects.</summary>
    internal static class UnityDefaults
    {
        // Statics outlive Play mode when the domain is not reloaded.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        internal static void Apply()
        {
            Debugger.Output = Write;
            LuaState.NewOptions = () => ForUnity(LuaState.PlainOptions());
            LuaAppDomain.Shutdown();
            LuaAppDomain.Options = ForUnity(new LuaOptions { Print = Debug.Log });
        }

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
        private static void ApplyInEditor()
        {
            Apply();
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += LuaAppDomain.Shutdown;
        }
#endif

        private static LuaOptions ForUnity(LuaOptions options)
        {
            options.IsAlive = value => value is not Object engineObject || engineObject != null;
            return options;
        }

        private static void Write(LogLevel level, string line)
        {
            if (level == LogLevel.Info) Debug.Log(line);
            else if (level == LogLevel.Warning) Debug.LogWarning(line);
            else Debug.LogError(line);
        }
    }
}
