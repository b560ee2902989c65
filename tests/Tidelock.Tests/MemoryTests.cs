using System.Runtime.CompilerServices;

namespace Tidelock.Tests;

/// <summary>For tests that count on what a managed collection frees, or on not being held up.</summary>
[CollectionDefinition(nameof(Alone), DisableParallelization = true)]
public class Alone;

[Collection(nameof(Alone))]
public class MemoryTests : EnvTest
{
    const int Megabyte = 1 << 20;

    const string FrameOfGarbage = """
        local collections, in_scripts, in_frame = 0, 0, false
        local function watch()
          setmetatable({}, { __gc = function()
            collections = collections + 1
            if in_frame then in_scripts = in_scripts + 1 end
            watch()
          end })
        end
        world = {}
        for i = 1, 20000 do world[i] = {} end
        collectgarbage()
        watch()
        function counts() return collections, in_scripts end
        function frame()
          in_frame = true
          for i = 1, 200 do local _ = { i } end
          in_frame = false
        end
        """;

    [Theory]
    [InlineData("incremental")]
    [InlineData("generational")]
    public void AGcBudgetMovesCollectionsOutOfScripts(string mode)
    {
        Env.DoString($"collectgarbage('{mode}')\n{FrameOfGarbage}");
        var frame = Env.Global.Get<Action>("frame");
        for (int i = 0; i < 1000; i++)
        {
            frame();
            Env.Tick(TimeSpan.FromSeconds(10));
        }
        object[] counts = Env.DoString("return counts()");
        Assert.InRange((long)counts[0], 5, 500);
        Assert.Equal(0L, counts[1]);
    }

    [Fact]
    public void ASmallBudgetSpreadsACycleOverFrames()
    {
        Env.DoString(FrameOfGarbage + "\ncollectgarbage('stop'); for _ = 1, 200 do frame() end");
        int ticks = 0;
        for (; Eval<int>("counts()") == 0 && ticks < 10_000; ticks++) Env.Tick(TimeSpan.FromTicks(1));
        Assert.InRange(ticks, 10, 9_999);
    }

    [Theory]
    [InlineData("incremental")]
    [InlineData("generational")]
    public void ABudgetThatIsTooSmallCostsNoMemory(string mode)
    {
        // Objects live long enough to grow old, so only a major collection frees them.
        Env.DoString($$"""
            collectgarbage('{{mode}}')
            local ring, turn = {}, 0
            function frame() for _ = 1, 5000 do turn = turn % 20000 + 1; ring[turn] = { turn } end end
            """);
        var frame = Env.Global.Get<Action>("frame");
        for (int i = 0; i < 200; i++)
        {
            frame();
            Env.Tick(TimeSpan.FromTicks(1));
            Assert.InRange(Env.MemoryBytes, 0, 12 * Megabyte);
        }
    }

    [Fact]
    public void AForgottenDisposeAndTickLeakNothing()
    {
        var make = Eval<Func<LuaTable>>("function() made = made + 1; return setmetatable({}, counted) end");
        Env.DoString("made = 0; counted = { __gc = function() made = made - 1 end }");
        Forget(make, 1000);
        Heap.Collect();
        Env.DoString("collectgarbage()");
        Assert.Equal(0, Env.Global.Get<int>("made"));
    }

    [Fact]
    public void AFewLargeObjectsAreNoticedAfterManySmallOnes()
    {
        var census = new Census();
        var ignore = Eval<Action<object>>("function() end");
        Env.DoString("world = {}; for i = 1, 5000 do world[i] = F.Unit() end; collectgarbage()");
        for (int i = 0; i < 8; i++)
        {
            census.PassLargeObject(ignore, 50 * Megabyte);
            Heap.Collect();
        }
        Assert.InRange(census.Survivors, 0, 3);
    }

    [Fact]
    public void CollectCyclesSparesWhatALocalHolds()
    {
        var door = Eval<Door>("""
            (function() local door = F.Door(); door.Opened = function() door.Uses = 7 end; return door end)()
            """);
        Assert.Equal(0, Env.CollectCycles());
        door.Open();
        Assert.Equal(7, door.Uses);
    }

    [Fact]
    public void ReportsWorkFromCSharp()
    {
        var door = new Door();
        using LuaSnapshot before = Env.TakeSnapshot();
        Env.LoadString<Action<Door>>("doors = { ... }; for i = 2, 50 do doors[i] = F.Door() end")(door);
        using LuaSnapshot growth = Env.TakeSnapshot().Since(before);

        LuaObjectGroup doors = Assert.Single(growth.Groups, group => group.What == "Door");
        Assert.Equal(("_G.doors[*]", 50L, (string)null), (doors.Path, doors.Count, doors.Leak));
        Assert.Contains("_G.doors[*] -> Door", growth.ToString());
        Assert.StartsWith("<!doctype html>", growth.ToHtml());
        Assert.Equal("_G.doors[1] -> Door", Env.FindHolder(door));
        Assert.Null(Env.FindHolder(new Door()));

        using var other = new LuaEnv();
        Refuses(() => other.TakeSnapshot().Since(before), "another LuaEnv");
    }

    [Fact]
    public void ALivenessTestThatThrowsLeavesTheEnvironmentUsable()
    {
        bool fails = false;
        using var env = new LuaEnv(
            new LuaOptions { IsAlive = _ => fails ? throw new FormatException("odd") : true });
        env.Global.Set("door", new Door());
        fails = true;
        Fails(env.FullGc, "odd");
        Fails(() => env.TakeSnapshot(), "odd");
        fails = false;
        Assert.Equal([true], env.DoString("return tidelock.alive(door)"));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Forget(Func<LuaTable> make, int count)
    {
        for (int i = 0; i < count; i++) make();
    }
}
