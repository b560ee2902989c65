namespace Tidelock.Tests;

public class LuaFunctionTests : EnvTest
{
    delegate int Hidden(int value);

    [Fact]
    public void CallPassesEachArgumentByItsRunTimeType()
    {
        var describe = Eval<LuaFunction>("""
            function(...)
              local kinds = table.pack(...)
              for i = 1, kinds.n do kinds[i] = math.type(kinds[i]) or type(kinds[i]) end
              return table.concat(kinds, ' ')
            end
            """);
        Assert.Equal(["integer integer float string string boolean nil userdata userdata table"],
            describe.Call((byte)1, 1UL, 1f, "a", new byte[1], false, null, 1m, new Vec3(), Env.NewTable()));
    }

    [Fact]
    public void CallConvertsResultsToTheTypesAskedFor() =>
        Assert.Equal([1, 2f],
            Eval<LuaFunction>("function() return 1, 2 end").Call([], [typeof(int), typeof(float)]));

    [Fact]
    public void TypedCallsConvertArgumentsAndResults()
    {
        var remember = Eval<LuaFunction>("function(a, b) last = a .. (b or ''); return #last end");
        remember.Action("a");
        Assert.Equal("a", Env.Global.Get<string>("last"));
        remember.Action("a", 1);
        Assert.Equal("a1", Env.Global.Get<string>("last"));
        Assert.Equal(3, remember.Func<string, int>("abc"));
        Assert.Equal(4.0, remember.Func<string, int, double>("abc", 1));
    }

    [Fact]
    public void AWrongResultIsAnError() =>
        Refuses(() => Eval<Func<int>>("function() return 'abc' end")(), "int expected", "string 'abc'");

    [Fact]
    public void CastGivesADelegateThatOutlivesTheReference()
    {
        var function = Eval<LuaFunction>("function(text) return true, #text end");
        var parse = function.Cast<TryParse>();
        function.Dispose();
        Env.Tick();
        Env.FullGc();
        Assert.True(parse("four", out int length));
        Assert.Equal(4, length);
    }

    [Fact]
    public void ADelegateTypeNeedNotBePublic() => Assert.Equal(2, Eval<Hidden>("math.abs")(-2));

    [Fact]
    public void CastRefusesATypeThatIsNoDelegate() =>
        Refuses(() => Eval<LuaFunction>("print").Cast<Unit>(), "Unit");

    [Fact]
    public void ADelegateFromCSharpComesBackAsItself()
    {
        Func<int, int> twice = value => value * 2;
        Env.Global.Set("twice", twice);
        Assert.Same(twice, Env.Global.Get<Func<int, int>>("twice"));
        Assert.Equal(8, Eval<int>("twice(4)"));
    }

    [Fact]
    public void AnAbsentFunctionIsNull() => Assert.Null(Env.Global.Get<Action>("absent"));

    [Fact]
    public void SetEnvReplacesTheGlobals()
    {
        var read = Env.LoadString("return mark");
        read.SetEnv(Eval<LuaTable>("{ mark = 'own' }"));
        Assert.Equal(["own"], read.Call());
    }
}
