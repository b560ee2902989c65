// Lua-CSharp binds only classes written for it, so these present the workload the way its manual shows:
// a struct is copied into a class, and an enum is a number. An event is a method, as in xLua.
using System.Runtime.CompilerServices;
using Lua;
using Workload;

namespace Tidelock.Bench;

[LuaObject]
internal sealed partial class LuaVec3(Vec3 initial)
{
    public Vec3 Value = initial;

    [LuaMember("x")] public float X { get => Value.x; set => Value.x = value; }
    [LuaMember("y")] public float Y { get => Value.y; set => Value.y = value; }

    [LuaMember] public float Dot(LuaVec3 other) => Value.Dot(other.Value);

    [LuaMetamethod(LuaObjectMetamethod.Call)]
    public static LuaVec3 New(LuaValue type, float x, float y, float z) => new(new Vec3(x, y, z));

    [LuaMetamethod(LuaObjectMetamethod.Add)]
    public static LuaVec3 Add(LuaVec3 a, LuaVec3 b) => new(a.Value + b.Value);

    [LuaMetamethod(LuaObjectMetamethod.Mul)]
    public static LuaVec3 Multiply(LuaVec3 a, float k) => new(a.Value * k);
}

[LuaObject]
internal sealed partial class LuaTransform(Transform transform)
{
    [LuaMember("position")]
    public LuaVec3 Position { get => new(transform.position); set => transform.position = value.Value; }
}

// Deriving saves it a second object per unit.
[LuaObject]
internal sealed partial class LuaUnit : Unit
{
    private static readonly ConditionalWeakTable<Lua.LuaFunction, Action<int>> Handlers = [];
    private LuaTransform? luaTransform;

    [LuaMember] public static new int Spawned { get => Unit.Spawned; set => Unit.Spawned = value; }
    [LuaMember] public static new float DeltaTime => Unit.DeltaTime;

    [LuaMember("hp")] public int Hp { get => hp; set => hp = value; }
    [LuaMember("speed")] public float Speed => speed;
    [LuaMember("name")] public string NameField => name;
    [LuaMember("target")] public LuaUnit Target { get => (LuaUnit)target!; set => target = value; }
    [LuaMember("velocity")] public LuaVec3 Velocity { get => new(velocity); set => velocity = value.Value; }
    [LuaMember("calls")] public int Calls => calls;
    [LuaMember("transform")] public LuaTransform Transform => luaTransform ??= new(transform);
    [LuaMember] public new int Level { get => base.Level; set => base.Level = value; }
    [LuaMember] public new int Side => (int)base.Side;

    [LuaMetamethod(LuaObjectMetamethod.Call)] public static LuaUnit New() => new();
    [LuaMember] public static new LuaUnit Spawn() => new();
    [LuaMember] public static new int Max(int a, int b) => Unit.Max(a, b);

    [LuaMember] public new int Rank() => base.Rank();
    [LuaMember] public new void Tick() => base.Tick();
    [LuaMember] public new int Add(int a, int b) => base.Add(a, b);
    [LuaMember] public new float Blend(float a, float b, float c, float d) => base.Blend(a, b, c, d);
    [LuaMember] public bool Targets(LuaUnit other) => base.Targets(other);
    [LuaMember] public new int Measure(string text) => base.Measure(text);
    [LuaMember] public new string Name() => base.Name();
    [LuaMember] public void Push(LuaVec3 force) => base.Push(force.Value);
    [LuaMember] public new bool TryGetHp(out int value) => base.TryGetHp(out value);
    [LuaMember] public bool IsOn(int team) => base.IsOn((Team)team);
    [LuaMember] public new int Scale(int value, int factor = 1) => base.Scale(value, factor);
    [LuaMember] public int Count(ReadOnlySpan<LuaValue> values) => values.Length;
    [LuaMember] public new void Damage(int amount) => base.Damage(amount);

    [LuaMember("Damaged")]
    public void ChangeDamaged(string sign, Lua.LuaFunction function)
    {
        Action<int> handler =
            Handlers.GetValue(function, f => amount => LuaCSharpBinding.Current.Call(f, amount));
        if (sign == "+") Damaged += handler;
        else Damaged -= handler;
    }
}

[LuaObject]
internal sealed partial class LuaWorld
{
    // Its collections are Lua tables, so reading one crosses nothing. Only scene.update uses this one.
    [LuaMember("units")] public Lua.LuaTable Units { get; } = new();

    public LuaWorld(int size)
    {
        for (int i = 0; i < size; i++)
            Units[i] = new LuaUnit();
    }

    [LuaMetamethod(LuaObjectMetamethod.Call)]
    public static LuaWorld New(LuaValue type, int size) => new(size);
}
