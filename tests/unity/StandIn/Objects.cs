using System;
using System.Collections;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    public class Object
    {
        internal bool IsDestroyed;
        private string label = "";

        public string name
        {
            get => IsDestroyed ? throw new MissingReferenceException() : label;
            set => label = value;
        }

        public static bool operator ==(Object a, Object b) =>
            ReferenceEquals(a is { IsDestroyed: false } ? a : null, b is { IsDestroyed: false } ? b : null);

        public static bool operator !=(Object a, Object b) => !(a == b);

        public static void Destroy(Object target) => Player.Doomed.Add(target);

        public static void DontDestroyOnLoad(Object target) => ((GameObject)target).IsKept = true;

        public override bool Equals(object other) => (other is null or Object) && this == (Object)other;

        public override int GetHashCode() => base.GetHashCode();
    }

    public class MissingReferenceException : SystemException { }

    public sealed class GameObject : Object
    {
        internal readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
        internal bool IsKept;

        public GameObject(string name)
        {
            this.name = name;
            transform = new Transform { gameObject = this };
            Player.Objects.Add(this);
        }

        public Transform transform { get; }
        public bool activeInHierarchy { get; private set; } = true;

        public void SetActive(bool value)
        {
            if (value == activeInHierarchy) return;
            activeInHierarchy = value;
            foreach (MonoBehaviour script in Scripts.ToArray()) Player.Activate(script, value);
        }

        public T AddComponent<T>() where T : MonoBehaviour, new()
        {
            var script = new T { gameObject = this };
            Scripts.Add(script);
            if (activeInHierarchy) Player.Activate(script, true);
            return script;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
    }

    public class Transform : Component
    {
        public Transform root => this;
        public float Yaw { get; private set; }

        public void Rotate(float x, float y, float z) => Yaw += y;
    }

    public class MonoBehaviour : Component
    {
        internal readonly List<IEnumerator> Coroutines = new List<IEnumerator>();
        internal bool IsAwake, HasStarted;

        public bool isActiveAndEnabled => gameObject.activeInHierarchy;

        public void StartCoroutine(IEnumerator routine)
        {
            if (routine.MoveNext()) Coroutines.Add(routine);
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject, new() => new T();
    }

    public class TextAsset : Object
    {
        public byte[] bytes { get; set; }
    }

    public class AssetBundle : Object
    {
        public readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>(StringComparer.OrdinalIgnoreCase);

        public Object LoadAsset(string path) =>
            IsDestroyed ? throw new MissingReferenceException() : Assets.GetValueOrDefault(path);

        public void Unload(bool unloadAllLoadedObjects) => IsDestroyed = true;
    }

    public class Collision { }
    public class Collision2D { }
    public class Collider : Component { }
    public class Collider2D : Component { }
}
