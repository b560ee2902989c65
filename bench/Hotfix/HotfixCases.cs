using System.Runtime.CompilerServices;
using Tidelock;
using Tidelock.Bench;
using Workload;

namespace Features;

/// <summary>Each method gives a wrong result until patches.lua replaces it.</summary>
[Hotfix]
public class Patched
{
    public static int Sum(int a, int b) => 0;
    public int Add(int a, int b) => 0;
    public void Update() => throw new InvalidOperationException("not patched");
    public int Measure(string text) => 0;
    public Unit? Choose(Unit unit) => null;
    public Vec3 Move(Vec3 position) => default;
    public int Wrapped(int a, int b) => a;
}

public class Plain
{
    [MethodImpl(MethodImplOptions.NoInlining)] public int Add(int a, int b) => a + b;
}

[Hotfix]
public class Woven
{
    [MethodImpl(MethodImplOptions.NoInlining)] public int Add(int a, int b) => a + b;
}

internal static class HotfixCases
{
    /// <param name="env">Has run patches.lua.</param>
    public static Case[] All(LuaEnv env)
    {
        (Plain plain, Woven woven, Patched patched, Unit unit) = (new(), new(), new(), new());
        return
        [
            Case.Sum("hotfix.not_woven", () => plain.Add(0, 1)),
            Case.Sum("hotfix.no_patch", () => woven.Add(0, 1)),
            Case.Sum("to_lua.hotfix.static", () => Patched.Sum(0, 1)),
            Case.Sum("to_lua.hotfix.instance", () => patched.Add(0, 1)),
            Case.Total("to_lua.hotfix.void", _ => patched.Update(), () => env.Global.Get<double>("updates")),
            Case.Sum("to_lua.hotfix.string", () => patched.Measure("fire_ball") / 9),
            Case.Sum("to_lua.hotfix.object", () => patched.Choose(unit)!.hp),
            Case.Sum("to_lua.hotfix.struct", () => (int)patched.Move(new Vec3(1, 2, 3)).x),
            Case.Sum("to_lua.hotfix.original", () => patched.Wrapped(2, 1)),
        ];
    }
}
