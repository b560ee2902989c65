using System;
using System.Collections.Generic;
using System.Linq;
using Tidelock;

namespace Fixtures
{
    /// <summary>Counts the objects of a test that are still alive.</summary>
    public class Census
    {
        readonly List<WeakReference> watched = new List<WeakReference>();

        public int Survivors => watched.Count(reference => reference.IsAlive);

        /// <summary>
        /// How much garbage may survive. SGen takes any word on the stack for a pointer, and Boehm any word.
        /// </summary>
        public int Slack =>
            Type.GetType("Mono.Runtime") == null ? 0 : GC.MaxGeneration > 0 ? 2 : 2 + watched.Count / 100;

        public Door NewDoor() => Watch(new Door());
        public Knot NewKnot(int id) => Watch(new Knot { id = id });
        public void PassLargeObject(Action<object> receiver, int bytes) =>
            receiver(Watch(new List<byte>(bytes)));

        public T Watch<T>(T value)
        {
            watched.Add(new WeakReference(value));
            return value;
        }
    }

    public class Door
    {
        public static event Action Slammed;

        public Action Opened;
        public LuaTable script;
        public Door next;
        public int Uses;

        public static void ForgetListeners() => Slammed = null;
        public static void Slam() => Slammed?.Invoke();
        public void Open() => Opened();
    }

    /// <summary>The C# node of a graph that runs through both heaps.</summary>
    public class Knot
    {
        public readonly List<object> links = new List<object>();
        public int id;

        public void Link(object target) => links.Add(target);
        public void LinkAsDelegate(Func<object> target) => links.Add(target);
    }

    public class Herald
    {
        public Herald(Action<Herald> announce) => announce?.Invoke(this);
    }

    /// <summary>Behaves as a Unity object does.</summary>
    public class EngineObject
    {
        bool isDestroyed;

        public int Layer => isDestroyed ? throw new InvalidOperationException("missing reference") : 5;

        public static LuaEnv NewEnv() => new LuaEnv(new LuaOptions
        {
            Engine = Mods.Engine,
            IsAlive = value => !(value is EngineObject { isDestroyed: true }),
        });

        public static bool operator ==(EngineObject a, EngineObject b) =>
            ReferenceEquals(a, b) || (b is null ? a.isDestroyed : a is null && b.isDestroyed);

        public static bool operator !=(EngineObject a, EngineObject b) => !(a == b);

        public static void Destroy(EngineObject target)
        {
            if (target != null) target.isDestroyed = true;
        }

        public static string Classify(EngineObject value) => "engine object";
        public static string Classify(Door value) => "door";

        public override bool Equals(object other) => this == other as EngineObject;
        public override int GetHashCode() => 0;
    }

    public static class EngineObjectExtensions
    {
        public static bool IsNull(this EngineObject value) => value == null;
    }
}
