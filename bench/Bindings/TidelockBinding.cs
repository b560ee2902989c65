using Features;
using Workload;

namespace Tidelock.Bench;

/// <summary>Tidelock with its default options, and nothing marked or generated.</summary>
internal sealed class TidelockBinding : Binding
{
    private readonly LuaEnv env = new();

    public TidelockBinding() => env.DoString(ReadScript("cases.lua"), "@cases.lua");

    public override IEnumerable<Case> FromLua()
    {
        var cases = env.Global.Get<LuaTable>("cases");
        for (int i = 1; i <= cases.Length; i++)
        {
            cases.Get(i, out LuaTable entry);
            yield return new(entry.Get<string>("name"), entry.Get<Func<int, double>>("run"));
        }
    }

    public override IEnumerable<Case> Features()
    {
        env.DoString(ReadScript("Features/features.lua"), "@features.lua");
        return FeatureCases.FromLua(env).Concat(FeatureCases.ToLua(env)).Select(each => new Case(each.Name, each.Run));
    }

    public override IEnumerable<Measurement> Frames(Func<string, bool> isWanted)
    {
        foreach (string scene in FeatureCases.Scenes.Where(scene => isWanted("frame." + scene)))
        {
            (double mean, double slow) = FeatureCases.TimeFrames(ReadScript("Features/frames.lua"), scene);
            yield return new("frame." + scene, mean, null);
            yield return new($"frame.{scene}.p99", slow, null);
        }
    }

    public override IEnumerable<Case> ToLua()
    {
        LuaTable globals = env.Global;
        var tick = globals.Get<Action>("tick");
        var add = globals.Get<Func<int, int, int>>("add");
        var count = globals.Get<Func<Unit, Unit, Unit, int>>("count_units");
        var echo = globals.Get<Func<Vec3, Vec3>>("echo");
        var measure = globals.Get<Func<string, int>>("measure");
        var table = globals.Get<LuaTable>("script");
        var script = globals.Get<IScript>("script");
        Unit a = new(), b = new(), c = new();

        return
        [
            Case.Total("to_lua.void", _ => tick(), () => globals.Get<int>("ticks")),
            Case.Sum("to_lua.int2", () => add(0, 1)),
            Case.Sum("to_lua.object3", () => count(a, b, c)),
            Case.Sum("to_lua.struct", () => (int)echo(new Vec3(1, 2, 3)).x),
            Case.Sum("to_lua.string", () => measure("fire_ball") / 9),
            Case.Sum("to_lua.table.get", () => table.Get<int>("level")),
            Case.Last("to_lua.table.set", i => table.Set("count", i), () => table.Get<int>("count")),
            Case.Sum("to_lua.interface.get", () => script.level),
            Case.Sum("to_lua.interface.call", () => script.Step(1)),
        ];
    }
}
