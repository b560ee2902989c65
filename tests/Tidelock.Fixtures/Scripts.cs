using System;
using System.Collections;
using System.Collections.Generic;

namespace Fixtures
{
    public interface IScript : INamed
    {
        event Action<int> Changed;

        int Level { get; set; }
        string this[int index] { get; set; }

        int Step(int amount);
        bool TryFind(string key, out Vec3 point, ref int tries);
    }

    /// <summary>Uses interfaces that Lua tables implement.</summary>
    public class ScriptHost
    {
        public IScript script;
        public int heard;

        public ScriptHost(IScript script) => this.script = script;

        public string Name => script.Name;
        public int Level { get => script.Level; set => script.Level = value; }

        public static string Drain(IEnumerator steps)
        {
            var seen = new List<object>();
            while (steps.MoveNext()) seen.Add(steps.Current);
            return Text.Of(seen);
        }

        public int Step(int amount) => script.Step(amount);
        public string Read(int index) => script[index];
        public void Write(int index, string value) => script[index] = value;
        public void Listen() => script.Changed += Hear;
        public void StopListening() => script.Changed -= Hear;

        public string Find(string key)
        {
            int tries = 1;
            return $"{script.TryFind(key, out Vec3 point, ref tries)} {point} {tries}";
        }

        void Hear(int amount) => heard += amount;
    }
}
