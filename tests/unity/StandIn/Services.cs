using System;
using System.IO;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public enum RuntimePlatform { LinuxEditor, Android, WebGLPlayer }
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public static class Application
    {
        public static bool isEditor { get; set; } = true;
        public static RuntimePlatform platform { get; set; }
        public static string streamingAssetsPath { get; set; } = "Assets/StreamingAssets";
    }

    public static class Time
    {
        public static float deltaTime => 0.125f;
        public static double timeAsDouble { get; internal set; }
    }

    public static class Debug
    {
        public static void Log(object message) => Player.Console.Add(message.ToString());
        public static void LogError(object message, Object context = null) => Log("ERROR " + message);
        public static void LogException(Exception exception, Object context) => Log("EXCEPTION " + exception.Message);
    }

    public static class Resources
    {
        // A path leaves out the last ending. Without an importer, only these endings make a TextAsset.
        public static Object Load(string path) => Directory.GetDirectories("Assets", "Resources", SearchOption.AllDirectories)
            .SelectMany(folder => new[] { $"{folder}/{path}.txt", $"{folder}/{path}.bytes" })
            .Where(File.Exists)
            .Select(file => new TextAsset { bytes = File.ReadAllBytes(file) })
            .FirstOrDefault();
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string path) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType moment) { }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { }

    public static class SceneManager
    {
        public static event Action<Scene> sceneUnloaded;

        public static bool HasListeners => sceneUnloaded != null;

        internal static void RaiseUnloaded() => sceneUnloaded?.Invoke(default);
    }
}

namespace UnityEngine.Networking
{
    public sealed class DownloadHandler
    {
        public byte[] data { get; internal set; }
    }

    /// <summary>Serves jar:file:// addresses from the disk, and like Unity's gives null for no bytes.</summary>
    public sealed class UnityWebRequest : IDisposable
    {
        private string path;

        public enum Result { InProgress, Success, ProtocolError }

        public bool isDone => result != Result.InProgress;
        public Result result { get; private set; }
        public DownloadHandler downloadHandler { get; } = new DownloadHandler();

        public static UnityWebRequest Get(string address) => new UnityWebRequest { path = address.Replace("jar:file://", "") };

        public void SendWebRequest()
        {
            result = File.Exists(path) ? Result.Success : Result.ProtocolError;
            if (result == Result.Success && new FileInfo(path).Length > 0) downloadHandler.data = File.ReadAllBytes(path);
        }

        public void Dispose() { }
    }
}
