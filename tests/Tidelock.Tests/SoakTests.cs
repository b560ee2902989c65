using System.Runtime.CompilerServices;
using Xunit.Abstractions;

namespace Tidelock.Tests;

/// <summary>For tests that measure the managed heap, or count on what a collection of it frees.</summary>
[CollectionDefinition(nameof(Alone), DisableParallelization = true)]
public class Alone;

[Collection(nameof(Alone))]
public class SoakTests(ITestOutputHelper output)
{
    const int OperationsPerFrame = 100;
    const int FramesPerScene = 1000;

    // Each operation opens, closes or uses a panel. Nothing is ever unhooked or disposed.
    const string Game = """
        local F = CS.Fixtures
        local panels = {}

        local function open(slot)
          local panel = { door = F.Door(), view = F.EngineObject(), title = 'panel ' .. math.random(1 << 30) }
          panel.door.script = panel
          panel.door.Opened = function() panel.door.Uses = panel.door.Uses + 1 end
          panel.fade = coroutine.wrap(function() while true do coroutine.yield(panel.view.Layer) end end)
          panels[slot] = panel
        end

        local function close(slot, panel)
          F.EngineObject.Destroy(panel.view)
          panels[slot] = nil
        end

        local actions = {
          close,
          function(_, panel) panel.door:Open() end,
          function(_, panel) assert(panel.fade() == 5) end,
          function(_, panel) assert(F.Unit(panel.title).name == panel.title) end,
          function(_, panel) assert(panel.door.script == panel) end,
          function(slot) assert((F.Vec3(slot, 0, 0) + F.Vec3(1, 2, 3)).x == slot + 1) end,
          function(slot) F.Knot():Link({ slot }) end,
          function(slot, panel)
            local unit = F.Unit()
            local function hurt(amount) panel.damage = amount end
            unit:Damaged('+', hurt)
            unit:Damage(slot)
            unit:Damaged('-', hurt)
          end,
          function(slot, panel) if slot <= 4 then assert(not pcall(panel.door.Open, F.Door())) end end,
        }

        function operate()
          local slot = math.random(200)
          if panels[slot] then actions[math.random(#actions)](slot, panels[slot]) else open(slot) end
          return panels[slot] and slot % 8 == 0 and panels[slot] or nil
        end

        function close_all() panels = {} end
        math.randomseed(7)
        """;

    // `make soak` asks for ten million.
    static int Operations =>
        int.Parse(Environment.GetEnvironmentVariable("TIDELOCK_SOAK_OPERATIONS") ?? "300000");

    [Theory]
    [InlineData("incremental")]
    [InlineData("generational")]
    public void BothHeapsReturnToTheirBaseline(string mode)
    {
        using LuaEnv env = EngineObject.NewEnv();
        env.DoString($"collectgarbage('{mode}')");
        env.DoString(Game, "@game.lua");
        var operate = env.Global.Get<Func<LuaTable>>("operate");
        Play(env, operate, OperationsPerFrame * FramesPerScene);
        var before = Settle(env);
        LuaSnapshot snapshot = env.TakeSnapshot();

        Play(env, operate, Operations);

        IReadOnlyList<LuaObjectGroup> grown;
        using (snapshot)
        using (LuaSnapshot later = env.TakeSnapshot())
        using (LuaSnapshot change = later.Since(snapshot))
            grown = change.Groups;
        var after = Settle(env);
        output.WriteLine($"{Operations} operations, {mode}: Lua {before.Lua} -> {after.Lua} bytes, "
            + $"managed {before.Managed} -> {after.Managed} bytes");
        Assert.DoesNotContain(grown, group => group.Count > 0);
        Assert.InRange(after.Lua - before.Lua, long.MinValue, 32 * 1024);
        Assert.InRange(after.Managed - before.Managed, long.MinValue, 256 * 1024);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Play(LuaEnv env, Func<LuaTable> operate, int operations)
    {
        for (int frame = 1; frame <= operations / OperationsPerFrame; frame++)
        {
            for (int i = 0; i < OperationsPerFrame; i++) operate()?.Get<string>("title");
            env.Tick(TimeSpan.FromMilliseconds(0.2));
            if (frame % FramesPerScene == 0) env.CollectCycles();
        }
        env.DoString("close_all()");
        env.CollectCycles();
    }

    static (long Lua, long Managed) Settle(LuaEnv env)
    {
        Heap.Collect();
        env.FullGc();
        return (env.MemoryBytes, GC.GetTotalMemory(forceFullCollection: true));
    }
}
