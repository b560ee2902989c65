using UnityEditor;

namespace Tidelock.Editor
{
    /// <summary>
    /// Closes the environment before its C# goes away. Native plugins are never unloaded, so one that was left
    /// open would stay for as long as the Editor runs.
    /// </summary>
    internal static class Shutdown
    {
        [InitializeOnLoadMethod]
        private static void Watch()
        {
            AssemblyReloadEvents.beforeAssemblyReload += LuaRuntime.CloseCurrent;
            EditorApplication.playModeStateChanged += state =>
            {
                if (state == PlayModeStateChange.EnteredEditMode) LuaRuntime.CloseCurrent();
            };
        }
    }
}
