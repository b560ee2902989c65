namespace Tidelock.Engines.Tests;

/// <summary>A call whose arguments are already in Lua goes a shorter way, and must end the same.</summary>
public class DirectCallTests
{
    public interface ICounter
    {
        long Step(long amount);
    }

    public static TheoryData<LuaEngine> Engines => EngineTests.Engines;

    [Theory]
    [InlineData(LuaEngine.Lua53)]
    [InlineData(LuaEngine.LuaJit)]
    public void FailuresReadTheSame(LuaEngine engine)
    {
        using var env = new LuaEnv(new LuaOptions { Engine = engine });
        string[] bodies =
        [
            "error('plain')", "error('no place', 2)", "error({ message = 'a table' })", "error()",
            "return 'text'", "return 1.5", "return", "return CS.System.Math.Abz(1) + 1",
            "local function f(k) return k > 0 and f(k - 1) + 1 or error('deep') end return f(50) + 1",
            "return CS.System.Int32.Parse('x') + 1",
        ];
        foreach (string body in bodies)
        {
            env.DoString($"function subject() {body} end");
            var subject = env.Global.Get<Func<object, int>>("subject");
            string Failure(object given) => Assert.ThrowsAny<LuaException>(() => subject(given)).Message;
            string expected = Failure(new object());
            for (int i = 0; i < 3; i++) Assert.Equal(expected, Failure(null));
        }
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void ValuesComeBack(LuaEngine engine)
    {
        using var env = new LuaEnv(new LuaOptions { Engine = engine });
        env.DoString("function echo(value) return value end function list(n) return { n, 2 } end");
        var number = env.Global.Get<Func<long, long>>("echo");
        var anything = env.Global.Get<Func<object, object>>("echo");
        var list = env.Global.Get<Func<int, int[]>>("list");
        object[] values = [null, "text", new object(), true, 1.5];
        for (int i = 0; i < 4; i++)
        {
            Assert.Equal(i, number(i));
            Assert.Equal(long.MaxValue - i, number(long.MaxValue - i));
            Assert.Equal([i, 2], list(i));
            foreach (object value in values) Assert.Equal(value, anything(value));
            if (i == 2) env.DoString("collectgarbage()");
        }
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void AMemberIsFoundAfreshEachTime(LuaEngine engine)
    {
        using var env = new LuaEnv(new LuaOptions { Engine = engine });
        env.DoString("""
            base = { Step = function(self, n) return self.start + n end }
            counter = setmetatable({ start = 10 }, { __index = setmetatable({}, { __index = base }) })
            """);
        var counter = env.Global.Get<ICounter>("counter");
        void Expect(long result, string change)
        {
            env.DoString(change);
            for (int i = 0; i < 3; i++) Assert.Equal(result, counter.Step(1));
        }

        Expect(11, "");
        Expect(-1, "function counter:Step(n) return -n end");
        Expect(11, "counter.Step = nil getmetatable(counter).__index = function() return base.Step end");
        env.DoString("setmetatable(counter, nil)");
        Assert.Contains("no function 'Step'", Assert.ThrowsAny<LuaException>(() => counter.Step(1)).Message);
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void EntriesAreReadAndChecked(LuaEngine engine)
    {
        using var env = new LuaEnv(new LuaOptions { Engine = engine });
        env.DoString("""
            whole, half, no = 7, 0.5, false
            setmetatable(_G, { __index = { inherited = 3 } })
            """);
        env.Global.Set("wide", long.MaxValue);
        for (int i = 0; i < 4; i++)
        {
            Assert.Equal(7, env.Global.Get<int>("whole"));
            Assert.Equal(7.0, env.Global.Get<double>("whole"));
            Assert.Equal(0.5f, env.Global.Get<float>("half"));
            Assert.False(env.Global.Get<bool>("no"));
            Assert.Equal(3, env.Global.Get<int>("inherited"));
            Assert.Equal(long.MaxValue, env.Global.Get<long>("wide"));
            Assert.Contains("wide", Assert.ThrowsAny<Exception>(() => env.Global.Get<int>("wide")).Message);
            Assert.Contains("half", Assert.ThrowsAny<Exception>(() => env.Global.Get<int>("half")).Message);
        }
    }
}
