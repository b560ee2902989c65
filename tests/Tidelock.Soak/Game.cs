using System.Runtime.CompilerServices;

namespace Tidelock.Soak;

static class Game
{
    const int OperationsPerFrame = 100;
    const int FramesPerScene = 1000;

    // Each operation opens, closes or uses a panel. Nothing is ever unhooked or disposed.
    const string Script = """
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

    public static bool ReturnsToItsBaseline(string mode, int operations)
    {
        using LuaEnv env = Fixtures.EngineObject.NewEnv();
        env.DoString($"collectgarbage('{mode}')");
        env.DoString(Script, "@game.lua");
        var operate = env.Global.Get<Func<LuaTable>>("operate");
        Play(env, operate, OperationsPerFrame * FramesPerScene);

        // The snapshot lies in Lua's heap, so it is there for both measures.
        using LuaSnapshot snapshot = env.TakeSnapshot();
        Settle(env);
        var before = Heaps.Of(env);
        Play(env, operate, operations);
        Settle(env);
        bool isBack = Heaps.Of(env).AreBackAt(before, $"{operations:N0} operations, {mode}");

        using LuaSnapshot later = env.TakeSnapshot();
        using LuaSnapshot change = later.Since(snapshot);
        if (!change.Groups.Any(group => group.Count > 0)) return isBack;
        Console.WriteLine($"FAIL: objects were left:\n{change}");
        return false;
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

    static void Settle(LuaEnv env)
    {
        Fixtures.Heap.Collect();
        env.FullGc();
    }
}
