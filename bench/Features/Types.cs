// The C# side of features.lua. It keeps to what Mono and xLua also compile, so that they can run it.
using System;
using System.Collections.Generic;
using System.Linq;
using Tidelock;
using Workload;

namespace Features;

public static class Text
{
    public static readonly string[] Names = Enumerable.Range(0, 20000).Select(i => $"item_{i:D6}_name").ToArray();
    public static readonly string[] Lines = Enumerable.Range(0, 20000).Select(i => $"第{i:D6}关：勇者の冒険").ToArray();
    public static string Page = new string('x', 10000);
    public static byte[] Packet = new byte[64], Download = new byte[65536];

    public static string Name(int i) => Names[i % Names.Length];
    public static string Line(int i) => Lines[i % Lines.Length];
    public static int Length(string text) => text.Length;
    public static int Size(byte[] bytes) => bytes.Length;
}

public class Settings
{
    public int width, height;
    public string? title;
    public bool visible;
}

public struct Hit
{
    public Unit? target;
    public float distance;
}

public static class Calls
{
    public static int Count(int[] values) => values.Length;
    public static int CountNames(List<string> names) => names.Count;
    public static int CountPrices(Dictionary<string, int> prices) => prices.Count;
    public static int Apply(Settings settings) => settings.width;
    public static int Keep(LuaTable table) => table == null ? 0 : 1;
    public static Hit Cast(Unit unit) => new Hit { target = unit, distance = 1 };
    public static float DistanceOf(Hit hit) => hit.distance;
    public static int RankOf<T>(T actor) where T : Actor => actor.Rank();
    public static int TakeAny(object value) => value == null ? 0 : 1;
    public static int OrZero(int? value) => value ?? 0;
    public static void Increase(ref int value) => value++;
    public static int CallBack(Func<int, int> callback) => callback(1);
    public static void Fail() => throw new InvalidOperationException("no target");
    public static object Boxed { get; } = 1;

    public static List<int> Ones(int count) => Enumerable.Repeat(1, count).ToList();
    public static Dictionary<string, int> Prices(int count) => Enumerable.Range(0, count).ToDictionary(i => "k" + i, _ => 1);
}

public static class UnitExtensions
{
    public static int Health(this Unit unit) => unit.hp;
}

public class Level0
{
    public virtual int Kind() => 1;
    public int Root() => 1;

    public static Level0[] OneOfEach() => new[]
    {
        new Level0(), new Level1(), new Level2(), new Level3(), new Level4(), new Level5(), new Level6(), new Level7(),
    };
}

public class Level1 : Level0 { public override int Kind() => 1; }
public class Level2 : Level1 { public override int Kind() => 1; }
public class Level3 : Level2 { public override int Kind() => 1; }
public class Level4 : Level3 { public override int Kind() => 1; }
public class Level5 : Level4 { public override int Kind() => 1; }
public class Level6 : Level5 { public override int Kind() => 1; }
public class Level7 : Level6 { public override int Kind() => 1; }

// As in an engine, its properties do some work, so that none can be read straight from memory.
public class Widget
{
    private string text = "";
    private Vec3 position;
    private float alpha;

    public int changes;
    public event Action? Clicked;

    public string Text { get => changes < 0 ? "" : text; set => text = Changed(value); }
    public Vec3 Position { get => changes < 0 ? default : position; set => position = Changed(value); }
    public float Alpha { get => changes < 0 ? 0 : alpha; set => alpha = Changed(value); }

    public void SetActive(bool isActive) => Changed(isActive);
    public void Click() => Clicked?.Invoke();
    public Widget Child(string name) => new Widget { text = name };

    private T Changed<T>(T value)
    {
        changes = (changes + 1) & 0xFFFF;
        return value;
    }
}
