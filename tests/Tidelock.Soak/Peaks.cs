namespace Tidelock.Soak;

static class Peaks
{
    // One object outlasts the peak, and gets a new handle as the table shrinks.
    const string Script = """
        function peak(count)
          local knots = {}
          for i = 1, count do
            knots[i] = CS.Fixtures.Knot()
            knots[i].id = i
            knots[i]:Link({})
            local awaited = CS.Fixtures.Pooled()
            coroutine.wrap(function() tidelock.await(awaited) end)()
            awaited:Complete()
          end
          last = knots[count]
          last.links:Clear()
        end
        function id_if_last(knot) return rawequal(knot, last) and last.id end
        """;

    public static bool ShrinkBy(string means, Action<LuaEnv> shrink)
    {
        using var env = new LuaEnv();
        env.DoString(Script);
        var idIfLast = env.Global.Get<Func<Fixtures.Knot, int>>("id_if_last");
        Heaps before = AfterPeak(env, 10, shrink);
        return AfterPeak(env, 100_000, shrink).AreBackAt(before, $"A peak, then {means}")
            && idIfLast(env.Global.Get<Fixtures.Knot>("last")) == 100_000;
    }

    static Heaps AfterPeak(LuaEnv env, int count, Action<LuaEnv> shrink)
    {
        env.DoString($"peak({count})");
        env.Tick();
        env.DoString("collectgarbage()");
        env.Tick();
        Fixtures.Heap.Collect();
        shrink(env);
        env.DoString("collectgarbage()");
        return Heaps.Of(env);
    }
}
