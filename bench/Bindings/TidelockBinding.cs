using System.Collections;
using Features;
using Workload;

namespace Tidelock.Bench;

internal sealed class TidelockBinding : Binding
{
    private readonly Variant variant;
    private readonly LuaEnv env;

    public TidelockBinding(Variant variant)
    {
        this.variant = variant;
        FeatureCases.Open = variant.Open;
        env = variant.Open();
    }

    protected override Spelling Spelling => variant.Spelling;

    public override Func<int, double> Function(string chunk) => Get<Func<int, double>>(chunk);

    public override void Dispose() => env.Dispose();

    public override IEnumerable<Case> Features()
    {
        Load("Await/await.lua");
        Load("Hotfix/patches.lua");
        var resumed = Get<LuaThread>("return coroutine.create(echo_forever)");
        var stepped = Get<IEnumerator>("return coroutine.create(echo_forever)");
        Func<int, double> wrapped = Function("return coroutine.wrap(echo_forever)");
        return
        [
            .. FeatureCases.FromLua(env).Concat(FeatureCases.ToLua(env))
                .Select(each => new Case(each.Name, each.Run)),
            .. AwaitCases.All(name => env.Global.Get<Func<int, Task<int>>>(name), env.Tick),
            Case.Sum("to_lua.coroutine.resume", () => (int)(long)resumed.Resume(1)[0]),
            Case.Sum("to_lua.coroutine.wrap", () => (int)wrapped(1)),
            Case.Sum("to_lua.coroutine.step", () => stepped.MoveNext() ? (int)(long)stepped.Current! : 0),
            .. HotfixCases.All(env),
        ];
    }

    public override (double Mean, double Slow) TimeFrames(string scene) =>
        FeatureCases.TimeFrames(ReadScript("Features/frames.lua"), scene);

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

    protected override object? Evaluate(string chunk) => env.DoString(chunk)?.FirstOrDefault();

    private T Get<T>(string chunk) => env.LoadString(chunk).Func<int, T>(0);
}
