using UnityEngine;

namespace Tidelock.ToLua
{
    /// <summary>Gives every <see cref="LuaState"/> Unity's log, and its test for destroyed objects.</summary>
    internal static class UnityDefaults
    {
#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        internal static void Apply()
        {
            Debugger.Output = Write;
            LuaState.NewOptions = () =>
            {
                LuaOptions options = LuaState.PlainOptions();
                options.IsAlive = value => value is not Object engineObject || engineObject != null;
                return options;
            };
        }

        private static void Write(LogLevel level, string line)
        {
            if (level == LogLevel.Info) Debug.Log(line);
            else if (level == LogLevel.Warning) Debug.LogWarning(line);
            else Debug.LogError(line);
        }
    }
}
