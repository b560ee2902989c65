namespace Tidelock.Tests;

public class DisposalTests : EnvTest
{
    public static event Action Closed;

    [Fact]
    public void UseAfterDisposeThrows()
    {
        var table = Env.NewTable();
        var function = Eval<LuaFunction>("print");
        var callback = Eval<Action>("function() end");

        Env.Dispose();
        Env.Dispose();

        Assert.Throws<ObjectDisposedException>(() => Env.DoString("return 1"));
        Assert.Throws<ObjectDisposedException>(() => table.Get<int>("key"));
        Assert.Throws<ObjectDisposedException>(() => function.Call());
        Assert.Throws<ObjectDisposedException>(callback);
        table.Dispose();
    }

    [Fact]
    public void DisposeListsTheCallbacksThatOutliveIt()
    {
        Env.DoString("""
            for i = 1, 3 do CS.Tidelock.Tests.DisposalTests.Closed('+', function() return i end) end
            door = F.Door()
            door.Opened = function() return door end
            """, "@ui/hud.lua");
        var kept = Env.LoadString<Action>("", "@boot.lua");

        Env.Dispose(out string[] leftovers);

        Assert.Equal(
            [
                "function ui/hud.lua:1, held by static DisposalTests.Closed (3 times)",
                "main chunk of boot.lua",
            ],
            leftovers);
        Assert.Throws<ObjectDisposedException>(kept);
        Assert.Throws<ObjectDisposedException>(Closed);
        Env.Dispose(out leftovers);
        Assert.Empty(leftovers);
    }

    [Fact]
    public void DisposeLetsGoOfObjectsThoughACallbackIsStillHeld()
    {
        var census = new Census();
        Env.Global.Set("census", census);
        var callback = Env.DoString("local door = census:NewDoor(); return function() return door end");
        Env.Dispose();
        Heap.Collect();
        Assert.Equal(0, census.Survivors);
        GC.KeepAlive(callback);
    }

    [Fact]
    public void DisposeInsideACallbackWaitsForTheCallToEnd()
    {
        Env.Global.Set<string, Action>("close", Env.Dispose);
        Assert.Equal(["still running"], Env.DoString("close(); return 'still ' .. 'running'"));
        Assert.Throws<ObjectDisposedException>(() => Env.DoString("return 1"));
    }

    [Fact]
    public void DisposingATableTwiceSparesTheNextOne()
    {
        var first = Env.NewTable();
        first.Dispose();
        Env.Tick();
        var second = Eval<LuaTable>("{ value = 2 }");

        first.Dispose();
        Env.Tick();

        Assert.Equal(2, second.Get<int>("value"));
        Assert.Throws<ObjectDisposedException>(() => first.Get<int>("value"));
    }

    [Fact]
    public void ADisposedTableIsCollectedWithoutTick()
    {
        Eval<LuaTable>("setmetatable({}, { __gc = function() collected = true end })").Dispose();
        Env.DoString("collectgarbage()");
        Assert.True(Env.Global.Get<bool>("collected"));
    }

    [Fact]
    public void DisposingOneReferenceSparesAnotherToTheSameTable()
    {
        Env.DoString("shared = { value = 1 }");
        LuaTable first = Env.Global.Get<LuaTable>("shared"), second = Env.Global.Get<LuaTable>("shared");
        first.Dispose();
        Assert.Equal(1, second.Get<int>("value"));
    }

    [Fact]
    public void FinalizersMayCallCSharpWhileTheEnvironmentCloses()
    {
        var unit = new Unit();
        Env.Global.Set("unit", unit);
        Env.DoString("guard = setmetatable({}, { __gc = function() unit:Tick() end })");
        Env.Dispose();
        Assert.Equal(1, unit.calls);
    }
}
