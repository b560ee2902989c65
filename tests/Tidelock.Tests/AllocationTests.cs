namespace Tidelock.Tests;

/// <summary>After warm-up, everyday calls allocate no managed memory in either direction.</summary>
public class AllocationTests : EnvTest
{
    const int Turns = 5000;

    [Fact]
    public void TheMeasureSeesAnAllocation() =>
        Assert.True(Callers.SteadyBytes(Eval<Action>("function() F.Unit() end"), Turns) >= Turns);

    [Theory]
    [InlineData("unit.hp = unit:Add(unit.Level, 1)")]
    [InlineData("unit.speed = unit:Blend(1, 2, 3, 0.5)")]
    [InlineData("unit.Side = unit:IsOn(F.Team.Red) and F.Team.Blue or F.Team.Red")]
    [InlineData("unit.transform.position = unit.velocity + F.Vec3(1, 2, 3) * 2")]
    [InlineData("ship.packed = ship:GetPacked()")]
    [InlineData("unit.target = unit; unit:Targets(unit.target)")]
    [InlineData("unit:Measure('fire_ball'); unit:Measure(unit.name)")]
    [InlineData("unit:Hit(unit, 1); unit:TryGetHp(); unit:Scale(1)")]
    public void FromLua(string statement) => AssertAllocatesNothing(Env.LoadString<Func<Action>>(
        $"local unit, ship = F.Unit(), F.Ship(); return function() {statement} end")());

    [Fact]
    public void ToLuaWithNumbers()
    {
        AssertEchoAllocatesNothing(1);
        AssertEchoAllocatesNothing(long.MaxValue);
        AssertEchoAllocatesNothing(0.5f);
        AssertEchoAllocatesNothing(true);
    }

    [Fact]
    public void ForEachOverATable()
    {
        var table = Eval<LuaTable>("{ hp = 1, speed = 2 }");
        AssertAllocatesNothing(() => table.ForEach((string _, double _) => { }));
    }

    [Fact]
    public void ToLuaWithAnEnum() => AssertEchoAllocatesNothing(Team.Blue);

    [Fact]
    public void ToLuaWithPlainStructs()
    {
        AssertEchoAllocatesNothing(new Vec3(1, 2, 3));
        AssertEchoAllocatesNothing(new Packed { flag = true, pointer = 64 });
    }

    [Fact]
    public void ToLuaWithAKnownObject()
    {
        var unit = new Unit();
        Env.Global.Set("known", unit);
        AssertEchoAllocatesNothing(unit);
    }

    [Fact]
    public void ToLuaWithARepeatedString() => AssertEchoAllocatesNothing("fire_ball");

    static void AssertAllocatesNothing(Action call) => Assert.Equal(0, Callers.SteadyBytes(call, Turns));

    void AssertEchoAllocatesNothing<T>(T value)
    {
        var function = Eval<LuaFunction>("function(value) return value end");
        var echo = function.Cast<Func<T, T>>();
        var table = Env.NewTable();
        AssertAllocatesNothing(() => echo(value));
        AssertAllocatesNothing(() => function.Func<T, T>(value));
        AssertAllocatesNothing(() => { table.Set("key", value); table.Get<T>("key"); });
    }
}
