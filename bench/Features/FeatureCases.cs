using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Tidelock;
using Workload;

namespace Features;

/// <summary>The feature cases, for any binding with xLua's API. Each does n operations.</summary>
internal static class FeatureCases
{
    public static readonly string[] Scenes = { "battle", "ui", "crowd" };

    public static Func<LuaEnv> Open { get; set; } = () => new LuaEnv();

    public static IEnumerable<(string Name, Func<int, double> Run)> FromLua(LuaEnv env)
    {
        var cases = env.Global.Get<LuaTable>("features");
        for (int i = 1; i <= cases.Length; i++)
        {
            cases.Get(i, out LuaTable entry);
            // Only when it is wanted, since large inputs would weigh on the other cases' collections.
            var run = new Lazy<Func<int, double>>(() =>
                ((LuaFunction)entry.Get<LuaFunction>("prepare").Call()[0]).Cast<Func<int, double>>());
            yield return (entry.Get<string>("name"), n => run.Value(n));
        }
    }

    public static IEnumerable<(string Name, Func<int, double> Run)> ToLua(LuaEnv env)
    {
        LuaTable globals = env.Global;
        var identity = globals.Get<LuaFunction>("identity");
        var length = globals.Get<Func<string, int>>("length");
        var pass = globals.Get<Func<Unit, Unit>>("identity");
        var fail = globals.Get<Action>("fail");

        yield return Each("call.boxed", _ => (int)(long)identity.Call(1L)[0]);
        yield return Each("call.generic", _ => identity.Func<int, int>(1));
        yield return Each("text.fresh", i => length(Text.Name(i)) / 16);
        yield return Each("object.fresh", _ => pass(new Unit()).hp);
        yield return Each("table.path", _ => globals.GetInPath<int>("config.audio.volume"));
        yield return Each("table.to_class", _ => globals.Get<Settings>("settings").width);
        yield return Each("table.new", _ =>
        {
            using LuaTable table = env.NewTable();
            table.Set("id", 1);
            return table.Get<int>("id");
        });
        foreach (int size in new[] { 10, 100000 })
        {
            var table =
                new Lazy<LuaTable>(() => globals.Get<LuaFunction>("sequence").Func<int, LuaTable>(size));
            yield return Each("table.for_each." + size, _ =>
            {
                int sum = 0;
                table.Value.ForEach((int key, int value) => sum += value);
                return sum / size;
            });
        }
        yield return Each("error", _ => Fails(fail));
        yield return Each("do_string", _ => (int)(long)env.DoString("return 1")[0]);
        yield return Each("start_up", _ =>
        {
            using LuaEnv fresh = Open();
            return (int)(long)fresh.DoString("return CS.Workload.Unit():Rank()")[0];
        });
    }

    public static (double Mean, double Slow) TimeFrames(string script, string scene)
    {
        LuaEnv env = Open();
        env.DoString(script, "@frames.lua");
        var frame = (LuaFunction)env.DoString($"return frames.{scene}()")[0];
        return TimeFrames(frame.Cast<Func<int, double>>(), env.Tick);
    }

    /// <summary>The mean and the 99th percentile of a scene's frames, in nanoseconds.</summary>
    public static (double Mean, double Slow) TimeFrames(Func<int, double> frame, Action tick)
    {
        const int Measured = 1500, WarmUpMilliseconds = 750;
        double TimeOne()
        {
            long start = Stopwatch.GetTimestamp();
            if (frame(0) != 1) throw new InvalidOperationException("a frame was wrong");
            tick();
            return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
        }

        // A scene's heap may grow with each frame, so every binding runs the same number. They are spread
        // over a time, since the tiered JIT needs that to settle.
        var warmUp = Stopwatch.StartNew();
        for (int i = 1; i <= Measured; i++)
        {
            TimeOne();
            while (warmUp.ElapsedMilliseconds < WarmUpMilliseconds * i / Measured) Thread.SpinWait(10);
        }
        var times = new double[Measured];
        for (int i = 0; i < Measured; i++) times[i] = TimeOne();
        Array.Sort(times);
        return (times.Average(), times[Measured * 99 / 100]);
    }

    private static (string, Func<int, double>) Each(string name, Func<int, int> operation)
    {
        double Run(int n)
        {
            int sum = 0;
            for (int i = 0; i < n; i++) sum += operation(i);
            return sum;
        }

        return ("to_lua." + name, Run);
    }

    private static int Fails(Action action)
    {
        try
        {
            action();
            return 0;
        }
        catch (LuaException)
        {
            return 1;
        }
    }
}
