namespace Tidelock.Tests;

public sealed class MemoryLimitTests : IDisposable
{
    const int Limit = 2 << 20;

    // With the collector stopped, as it is in effect late in each cycle, leaves under 100 bytes free.
    const string FillWithGarbage = """
        collectgarbage('stop')
        local all
        local function grow() while true do all = { all } end end
        pcall(grow)
        all = nil

        """;

    readonly LuaEnv env = new(new LuaOptions { MemoryLimit = Limit });

    public void Dispose() => env.Dispose();

    [Fact]
    public void ALimitTooLowToStartIsNamed() => Assert.Contains(
        "MemoryLimit of 1000 bytes",
        Assert.Throws<LuaException>(() => new LuaEnv(new LuaOptions { MemoryLimit = 1000 })).Message);

    [Fact]
    public void PassingALargeTableLeavesOnlyGarbage()
    {
        env.Global.Set("count", new Func<string[], int>(names => names.Length));
        Assert.Equal([Limit / 2L], env.DoString($$"""
            local names = {}
            count({ 'a' })
            for i = 1, 1 << 15 do names[i] = 'a' end
            count(names)
            names = nil
            local half = ('x'):rep({{Limit / 4}})
            return #(half .. half)
            """));
    }

    [Theory]
    [InlineData("local all = {}; for i = 1, math.huge do all[i] = i end")]
    [InlineData("local all; while true do all = { all, CS.System.Object() } end")]
    [InlineData("local text = 'x'; while true do text = text .. text end")]
    [InlineData("return ('x'):rep(1 << 30)")]
    [InlineData("local function f() return f() + 1 end; f()")]
    public void AScriptCannotPassTheLimit(string code)
    {
        AssertOutOfMemory(() => env.DoString(code));
        Assert.InRange(env.MemoryBytes, 1, Limit);
        env.FullGc();
        Assert.Equal(Limit / 4, env.LoadString<Func<int, int>>("return #('x'):rep(...)")(Limit / 4));
    }

    [Theory]
    [InlineData(1)]
    [InlineData(Limit)]
    public void RunningOutInsideSetInsideACallbackThrowsAndRunsFinally(int length)
    {
        int finallyBlocks = 0;
        string text = new('x', length);
        env.Global.Set<string, Action<LuaTable>>("fill", table =>
        {
            try
            {
                for (int i = 1; i <= Limit; i++) table.Set(i, text);
            }
            finally
            {
                table.Dispose();
                finallyBlocks++;
            }
        });

        AssertOutOfMemory(() => env.DoString("fill({})"));
        Assert.Equal(1, finallyBlocks);
        Assert.Contains("not enough memory", (string)env.DoString("return select(2, pcall(fill, {}))")[0]);
        Assert.Equal(2, finallyBlocks);
        env.FullGc();
        Assert.InRange(env.MemoryBytes, 1, Limit / 4);
    }

    [Fact]
    public void GarbageMakesRoomForAStringBuffer()
    {
        // The buffer's own small userdata still fits, and so does not bring on a collection.
        env.StopGc();
        env.DoString($"while collectgarbage('count') < {Limit / 1024 - 50} do _ = {{}} end");
        Assert.Equal(100_000L, env.DoString("return #('x'):rep(100000)")[0]);
    }

    [Fact]
    public void GarbageMakesRoomForANewType()
    {
        env.Global.Set<string, Func<object>>("make", () => new Uri("file:///"));
        Assert.NotNull(env.DoString("local make = make\n" + FillWithGarbage + "return make()")[0]);
    }

    static void AssertOutOfMemory(Action action) =>
        Assert.Contains("not enough memory", Assert.Throws<LuaException>(action).Message);
}
