using System;

namespace Fixtures
{
    public class Transform
    {
        public Vec3 position { get; set; }
    }

    public class Actor
    {
        public static int Population;
        public int id;

        public static string Kingdom() => "animals";

        public virtual string Kind => "actor";
        public virtual int Rank() => 0;
        public string Title() => "actor's title";
        public string Greet() => "hello";
    }

    /// <summary>An everyday game class, with one member of each common kind.</summary>
    public class Unit : Actor
    {
        public const int MaxLevel = 60;
        public static readonly string Species = "goblin";
        public static int Spawned;

        public readonly int serial = 7;
        public int hp = 10;
        public float speed = 0.5f;
        public string name = "archer";
        public Unit target;
        public Vec3 velocity = new Vec3(1, 0, 0);
        public int calls;
        public int aFieldWhoseNameIsLongerThanTheFortyBytesThatLuaInterns = 1;
        public int 等级 = 3;

        public Unit() { }
        public Unit(string name) => this.name = name;
        public Unit(string name, int hp) : this(name) => this.hp = hp;

        public event Action<int> Damaged;

        public static float DeltaTime { get; set; } = 0.5f;

        public int Level { get; set; } = 1;
        public int Armor { get; private set; } = 2;
        public int Heal { set => hp += value; }
        public Team Side { get; set; } = Team.Red;
        public Transform transform { get; } = new Transform();
        public override string Kind => "unit";

        public static int Max(int a, int b) => Math.Max(a, b);
        public static int Answer() => 42;
        public static string NameOf(Type type) => type.Name;
        public static string Describe(object value) => Text.Of(value);
        public static Actor SpawnActor() => new Unit();

        public override int Rank() => 1;
        public new string Title() => "unit's title";
        public string Greet(string whom) => "hello " + whom;
        public void Tick() => calls++;
        public int Add(int a, int b) => a + b;
        public float Blend(float a, float b, float c, float d) => a + b + c + d;
        public bool Targets(Unit other) => target == other;
        public int Measure(string text) => text.Length;
        public void Push(Vec3 force) => velocity += force;
        public bool TryGetHp(out int value) { value = hp; return true; }
        public bool IsOn(Team team) => Side == team;
        public int Scale(int value, int factor = 2) => value * factor;
        public string Hit(Unit source) => "unit";
        public string Hit(Vec3 point) => "point";
        public string Hit(Unit source, int amount) => "unit, amount";
        public void Damage(int amount) => Damaged?.Invoke(amount);
        public int AMethodWhoseNameIsLongerThanTheFortyBytesThatLuaInterns() => 2;
        public override string ToString() => "Unit " + name;
    }
}
