// What the ToLua scripts call.
using System;
using System.Collections.Generic;
using Tidelock.ToLua;
using UnityEngine;

public class Lighthouse
{
    public static int Height = 30;
}

namespace Harbour
{
    public enum Tide
    {
        Low,
        High = 5,
    }

    public class Ship : UnityEngine.Object
    {
        [LuaByteBuffer] public byte[] flag = { 1, 0, 255 };
        public byte[] cargo = { 65, 0, 200 };
        public int crew;
        public long id;
        public Tide tide;
        public Action<int> onDock;
        public Packet onPacket;
        public LuaFunction callback;
        public LuaTable state;
        public Ship escort;
        public Vector3 velocity;
        public Vector3? target;
        public Rect berth = new Rect(2, 3);
        public LayerMask mask;
        int secret = 7;

        public Ship()
        {
        }

        public Ship(string name, int crew) => (this.name, this.crew) = (name, crew);

        [LuaByteBuffer]
        public delegate void Packet(int kind, byte[] bytes);

        public static event Action<string> Launched;
        public event Action<int> Rang;

        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Color colour { get; set; }

        public static void Launch(string name) => Launched?.Invoke(name);
        public static string Describe(Ship ship) => ship is null ? "none" : "ship " + ship.name;
        public static string TypeOf(object value) => value?.GetType().Name;
        public static Ship Itself(Ship ship) => ship;

        public void Ring(int times) => Rang?.Invoke(times);
        public void Receive() => onPacket(4, cargo);
        public int Hire(int more) => crew += more;
        public string Load(int crates) => "int " + crates;
        public string Load(object anything) => "object";
        public string Range(int least, int most) => "int";
        public string Range(long least, long most) => "long";
        public string Range(float least, float most) => "float";
        public string Steer(Vector2 to) => "Vector2";
        public string Steer(Vector3 to) => "Vector3";
        public string Steer(Quaternion to) => "Quaternion";
        public string Steer(LuaTable to) => "table";
        public void Turn(ref Vector3 heading) => heading.x += 1;
        public Vector3[] Route(List<Vector3> points) => points.ToArray();
        public LuaByteBuffer Echo(LuaByteBuffer bytes) => new LuaByteBuffer(bytes.buffer, bytes.Length - 1);
        public int Count(char[] letters) => letters.Length;

        public bool Sound(float range = 1, int layers = -1, Tide tide = Tide.Low) => false;

        public bool Sound(out Vector3 hit, float range, int layers)
        {
            hit = new Vector3(range, layers, 0);
            return true;
        }

        public string Scan(int depth) => "plain";

        public string Scan(int depth, out int found)
        {
            found = depth + secret;
            return "out";
        }

        [NoToLua] public void Scuttle() => crew = 0;
        [LuaRename(Name = "Salute")] public string Fire() => "bang";
        [LuaByteBuffer] public byte[] Manifest() => cargo;
    }
}
