// Stand-ins for as much of Unity's objects as the ToLua front touches.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        bool isDestroyed;

        public string name { get; set; }

        public static void Destroy(Object target) => target.isDestroyed = true;

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));

        public static bool operator !=(Object a, Object b) => !(a == b);

        public override bool Equals(object other) => other is null or Object && this == (Object)other;

        public override int GetHashCode() => base.GetHashCode();

        static Object Living(Object value) => value is { isDestroyed: false } ? value : null;
    }

    public class GameObject : Object
    {
        public readonly List<MonoBehaviour> components = new List<MonoBehaviour>();

        public T AddComponent<T>() where T : MonoBehaviour, new()
        {
            var component = new T { gameObject = this };
            components.Add(component);
            Send(component, "Awake");
            return component;
        }

        public void SendMessage(string message) =>
            Array.ForEach(components.ToArray(), each => Send(each, message));

        static void Send(MonoBehaviour component, string message) => component.GetType()
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(component, null);
    }

    public class MonoBehaviour : Object
    {
        public GameObject gameObject { get; set; }
    }

    public class TextAsset : Object
    {
        public byte[] bytes { get; set; }
    }

    public static class Resources
    {
        public static readonly Dictionary<string, Object> All = new Dictionary<string, Object>();

        public static Object Load(string path, Type type) =>
            All.TryGetValue(path, out Object found) ? found : null;
    }

    public static class Time
    {
        public static float deltaTime = 0.25f, unscaledDeltaTime = 0.5f, fixedDeltaTime = 0.02f;
        public static float time, unscaledTime, timeSinceLevelLoad, realtimeSinceStartup;
        public static float timeScale = 1, maximumDeltaTime = 0.3f, smoothDeltaTime = 0.125f;
        public static int frameCount = 1;
    }

    public static class Application
    {
        public static string dataPath => "Assets";
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();

        public static void Log(string line) => Lines.Add(line);

        public static void LogWarning(string line) => Lines.Add("warning: " + line);

        public static void LogError(string line) => Lines.Add("error: " + line);
    }

    public enum RuntimeInitializeLoadType
    {
        SubsystemRegistration,
    }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when)
        {
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode
    {
        Single,
    }

    public struct Scene
    {
        public int buildIndex;
    }

    public static class SceneManager
    {
        public static event Action<Scene, LoadSceneMode> sceneLoaded;

        public static void LoadScene(int index) =>
            sceneLoaded?.Invoke(new Scene { buildIndex = index }, default);
    }
}
