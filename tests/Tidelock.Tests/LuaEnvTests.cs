using System.Text;

namespace Tidelock.Tests;

public class LuaEnvTests : EnvTest
{
    [Fact]
    public void DoStringReturnsEveryResult() =>
        Assert.Equal([1L, 1.0, "a", true, null, Team.Red, new Vec3(1, 2, 3)],
            Env.DoString("return 1, 1.0, 'a', true, nil, F.Team.Red, F.Vec3(1, 2, 3)"));

    [Fact]
    public void DoStringWithoutResultsReturnsNull() => Assert.Null(Env.DoString("local x = 1"));

    [Fact]
    public void DoStringReturnsThousandsOfResults()
    {
        object[] results = Env.DoString("return ('a'):rep(5000):byte(1, -1)");
        Assert.Equal(Enumerable.Repeat<object>(97L, 5000), results);
    }

    [Fact]
    public void DoStringReturnsLuaValuesAsReferences() =>
        Assert.Collection(Env.DoString("return {}, print, coroutine.create(print)"),
            table => Assert.IsType<LuaTable>(table),
            function => Assert.IsType<LuaFunction>(function),
            thread => Assert.IsType<LuaThread>(thread));

    [Fact]
    public void DoStringTakesTextOrBytes()
    {
        Assert.Equal(["é中😀"], Env.DoString("return 'é中😀'"));
        Assert.Equal(["é中😀"], Env.DoString(Encoding.UTF8.GetBytes("return 'é中😀'")));
    }

    [Fact]
    public void DoStringRefusesNull()
    {
        Assert.Throws<ArgumentNullException>(() => Env.DoString((string)null));
        Assert.Throws<ArgumentNullException>(() => Env.DoString((byte[])null));
    }

    [Fact]
    public void LoadStringCompilesWithoutRunning()
    {
        var add = Env.LoadString<Func<int, int, int>>("ran = true; local a, b = ...; return a + b");
        Assert.False(Env.Global.Get<bool>("ran"));
        Assert.Equal(3, add(1, 2));
        Assert.Equal([7L], Env.LoadString("return 7").Call());
    }

    [Fact]
    public void GlobalIsTheTableThatScriptsSee()
    {
        Env.Global.Set("input", 20);
        Env.DoString("output = input + 1");
        Assert.Equal(21, Env.Global.Get<int>("output"));
    }

    [Fact]
    public void EachChunkCanHaveItsOwnGlobals()
    {
        LuaTable first = NewScope(), second = NewScope();
        const string script = "count = 0; function step() count = math.abs(count) + 1 end";
        Env.DoString(script, "first", first);
        Env.LoadString<Action>(script, "second", second)();

        first.Get<Action>("step")();

        Assert.Equal(1, first.Get<int>("count"));
        Assert.Equal(0, second.Get<int>("count"));
        Assert.False(Env.Global.ContainsKey("count"));
    }

    [Fact]
    public void AScopeWithoutAMetatableSeesNoGlobals() =>
        Assert.Equal([null, null], Env.DoString("return print, CS", "bare", Env.NewTable()));

    [Fact]
    public void ACallbackMayRunMoreCode()
    {
        Env.Global.Set<string, Func<string, object>>("run", code => Env.DoString(code)[0]);
        Assert.Equal(4, Eval<int>("1 + run('return 1 + run(\"return 2\")')"));
    }

    [Fact]
    public void EnvironmentsShareObjectsButNoLuaState()
    {
        using var other = new LuaEnv();
        var unit = new Unit();
        Env.Global.Set("unit", unit);
        other.Global.Set("unit", unit);

        Env.DoString("unit.hp = 3; mine = true; xlua.private_accessible(F.Vault)");

        Assert.Equal([3L, null, null], other.DoString("return unit.hp, mine, CS.Fixtures.Vault().gold"));
    }

    [Fact]
    public void ATableCannotMoveToAnotherEnvironment()
    {
        using var other = new LuaEnv();
        Assert.ThrowsAny<Exception>(() => other.Global.Set("stray", Env.NewTable()));
        Assert.False(other.Global.ContainsKey("stray"));
    }

    [Fact]
    public void FullGcCollectsLuaGarbage()
    {
        Env.DoString("setmetatable({}, { __gc = function() collected = true end })");
        Env.FullGc();
        Assert.True(Env.Global.Get<bool>("collected"));
    }

    [Fact]
    public void TheCollectorStopsAndRestarts()
    {
        Env.StopGc();
        Assert.False(Eval<bool>("collectgarbage('isrunning')"));
        Env.RestartGc();
        Assert.True(Eval<bool>("collectgarbage('isrunning')"));
    }

    [Fact]
    public void CollectorSettingsReadBack()
    {
        Env.GcPause = 160;
        Env.GcStepmul = 400;
        Assert.Equal((160, 400), (Env.GcPause, Env.GcStepmul));
    }

    LuaTable NewScope()
    {
        LuaTable scope = Env.NewTable(), metatable = Env.NewTable();
        metatable.Set("__index", Env.Global);
        scope.SetMetaTable(metatable);
        return scope;
    }
}
