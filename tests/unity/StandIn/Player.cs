using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>Unity's documented order of events, with no domain reload.</summary>
    public static class Player
    {
        public static readonly List<string> Console = new List<string>();

        internal static readonly List<GameObject> Objects = new List<GameObject>();
        internal static readonly List<Object> Doomed = new List<Object>();

        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly List<MethodInfo> Starters = new List<MethodInfo>();

        public static void Load(params Assembly[] assemblies)
        {
            foreach (MethodInfo method in assemblies.SelectMany(each => each.GetTypes()).SelectMany(type => type.GetMethods(Any | BindingFlags.Static)))
            {
                if (method.IsDefined(typeof(InitializeOnLoadMethodAttribute))) method.Invoke(null, null);
                if (method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))) Starters.Add(method);
            }
        }

        public static void Play()
        {
            Console.Clear();
            Time.timeAsDouble = 0;
            Starters.ForEach(method => method.Invoke(null, null));
        }

        public static void RunFrames(int count)
        {
            for (int i = 0; i < count; i++)
            {
                Time.timeAsDouble += Time.deltaTime;
                while (Scripts().Find(script => !script.HasStarted) is MonoBehaviour fresh)
                {
                    fresh.HasStarted = true;
                    Send(fresh, "Start");
                }
                Scripts().ForEach(script => Send(script, "FixedUpdate"));
                Scripts().ForEach(script => Send(script, "Update"));
                Scripts().ForEach(script => script.Coroutines.RemoveAll(routine => !routine.MoveNext()));
                Scripts().ForEach(script => Send(script, "LateUpdate"));
                Array.ForEach(Doomed.ToArray(), DestroyNow);
                Doomed.Clear();
            }
        }

        public static void ChangeScene()
        {
            Objects.FindAll(each => !each.IsKept).ForEach(DestroyNow);
            SceneManager.RaiseUnloaded();
        }

        /// <summary>Unity promises no order of destruction.</summary>
        public static void Stop(bool newestFirst)
        {
            EditorApplication.Raise(PlayModeStateChange.ExitingPlayMode);
            while (Objects.Count > 0) DestroyNow(Objects[newestFirst ? Objects.Count - 1 : 0]);
            Doomed.Clear();
            EditorApplication.Raise(PlayModeStateChange.EnteredEditMode);
        }

        public static void Send(MonoBehaviour script, string message, params object[] arguments) =>
            script.GetType().GetMethod(message, Any | BindingFlags.Instance)?.Invoke(script, arguments);

        internal static void Activate(MonoBehaviour script, bool isActive)
        {
            bool wasAwake = script.IsAwake;
            script.IsAwake = true;
            if (!wasAwake) Send(script, "Awake");
            Send(script, isActive ? "OnEnable" : "OnDisable");
        }

        private static List<MonoBehaviour> Scripts() =>
            Objects.Where(each => each.activeInHierarchy).SelectMany(each => each.Scripts).ToList();

        private static void DestroyNow(Object target)
        {
            if (target is GameObject owner)
            {
                Array.ForEach(owner.Scripts.ToArray(), DestroyNow);
                owner.transform.IsDestroyed = true;
                Objects.Remove(owner);
            }
            else if (target is MonoBehaviour script && script.gameObject.Scripts.Remove(script) && script.IsAwake)
            {
                if (script.isActiveAndEnabled) Send(script, "OnDisable");
                Send(script, "OnDestroy");
            }
            target.IsDestroyed = true;
        }
    }
}
