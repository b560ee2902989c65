namespace Tidelock.Engines.Tests;

/// <summary>These need `make native-engines`, so they are apart from the host's other tests.</summary>
public class EngineTests
{
    public static TheoryData<LuaEngine> Engines => [.. Enum.GetValues<LuaEngine>()];

    [Theory]
    [InlineData(LuaEngine.Lua54, "lua54 Lua 5.4 5.0")]
    [InlineData(LuaEngine.Lua53, "lua53 Lua 5.3 5.0")]
    [InlineData(LuaEngine.LuaJit, "luajit Lua 5.1 5")]
    public void TheOptionChoosesTheEngine(LuaEngine engine, string expected)
    {
        using LuaEnv env = Open(engine);
        Assert.Equal(expected, env.DoString("return tidelock.engine .. ' ' .. _VERSION .. ' ' .. 10 / 2")[0]);
    }

    [Fact]
    public void AnUnknownEngineIsRefused() =>
        Assert.Throws<ArgumentOutOfRangeException>("Engine", () => new LuaOptions { Engine = (LuaEngine)3 });

    [Theory]
    [InlineData(LuaEngine.Lua53, "lua53")]
    [InlineData(LuaEngine.LuaJit, "luajit")]
    public void ATimeLimitIsRefusedByName(LuaEngine engine, string name)
    {
        var options = new LuaOptions { Engine = engine, TimeLimit = TimeSpan.FromSeconds(1) };
        var exception = Assert.Throws<NotSupportedException>(() => new LuaEnv(options));
        Assert.Equal(
            $"the engine {name} cannot interrupt a script, so it has no TimeLimit", exception.Message);
    }

    [Fact]
    public void LuaJitCompilesWhereAllAddressesNearItAreTaken()
    {
        if (!OperatingSystem.IsLinux()) return;
        using LuaEnv env = Open(LuaEngine.LuaJit);
        Assert.Equal([true], env.DoString("""
            jit.off()
            jit.flush()
            local ffi, util = require 'ffi', require 'jit.util'
            ffi.cdef 'intptr_t mmap(intptr_t, size_t, int, int, int, long); int munmap(intptr_t, size_t);'
            local block, private_anonymous_no_replace, taken = 0x10000, 0x100022, {}
            local library = math.floor(tonumber(util.ircalladdr(0)) / block) * block
            for address = library - 0x41000000, library + 0x41000000, block do
              taken[#taken + 1] = ffi.C.mmap(address, block, 0, private_anonymous_no_replace, -1, 0)
            end
            jit.on()
            load('for _ = 1, 1000 do end')()
            local has_compiled = util.traceinfo(1) ~= nil
            jit.off()
            for _, address in ipairs(taken) do ffi.C.munmap(address, block) end
            return has_compiled
            """));
    }

    [Fact]
    public void Lua53HasWhatLua52Had()
    {
        using LuaEnv env = Open(LuaEngine.Lua53);
        Assert.Equal([1L, 8.0], env.DoString("return bit32.band(3, 5), math.pow(2, 3)"));
    }

    [Fact]
    public void EnginesCallEachOtherInOneProcess()
    {
        LuaEnv[] envs = [.. Enum.GetValues<LuaEngine>().Select(Open)];
        Func<long, string> next = id => id.ToString();
        foreach (LuaEnv env in envs)
        {
            Func<long, string> inner = next;
            env.Global.Set<string, Func<long, string>>("inner", id => inner(id));
            next = env.LoadString<Func<long, string>>("return tidelock.engine .. ' ' .. inner(... - 1)");
        }
        Assert.Equal("luajit lua53 lua54 9223372036854775804", next(long.MaxValue));
        foreach (LuaEnv env in envs) env.Dispose();
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void NoErrorUnwindsAManagedFrame(LuaEngine engine)
    {
        using LuaEnv env = Open(engine);
        int caught = 0, finished = 0;
        env.Global.Set<string, Action<Action>>("guard", body =>
        {
            try { body(); }
            catch (LuaException) { caught++; throw; }
            finally { finished++; }
        });

        // Enough turns for LuaJIT to compile the loops.
        env.DoString("""
            for _, fault in ipairs({
              function() error('text') end, function() error({}) end, coroutine.yield,
              function() for i = 1, 200 do local _ = i + (i < 200 and 1 or nil) end end,
            }) do
              for _ = 1, 100 do
                assert(not coroutine.wrap(function() return pcall(guard, function() guard(fault) end) end)())
              end
            end
            """);
        Assert.Equal((800, 800), (caught, finished));
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void EndlessRecursionIsCaughtOnASmallStack(LuaEngine engine)
    {
        using LuaEnv env = Open(engine);
        string[] scripts =
        [
            "local function f() CS.Fixtures.Faults():Guard(f) end; f()",
            "local function f() return f() + 1 end; f()",
        ];
        Exception[] caught = null;
        var thread = new Thread(
            () => caught = [.. scripts.Select(script => Record.Exception(() => env.DoString(script)))],
            maxStackSize: 1024 * 1024);
        thread.Start();
        thread.Join();
        Assert.All(caught, exception => Assert.Contains("stack overflow", exception.Message));
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void ATraceHasEachFrameOnce(LuaEngine engine)
    {
        using LuaEnv env = Open(engine);
        const string Script = """
            local function inner()
              missing()
            end
            CS.Fixtures.Faults():Guard(function()
              inner()
            end)
            """;
        string message = Assert.Throws<LuaException>(() => env.DoString(Script, "@game.lua")).Message;
        string[] frames = [.. message.Split("\n\t").Skip(1).Where(frame => !frame.StartsWith("[C#]"))];
        Assert.Equal(
            ["game.lua:2", "game.lua:5", "[C]", "game.lua:4"],
            frames.Select(frame => frame.Split(": in")[0]));
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void AMemoryLimitStopsAScriptAndNotTheEnvironment(LuaEngine engine)
    {
        using var env = new LuaEnv(new LuaOptions { Engine = engine, MemoryLimit = 4 << 20 });
        for (int round = 0; round < 3; round++)
        {
            var exception = Assert.ThrowsAny<LuaException>(
                () => env.DoString("local kept; while true do kept = { kept } end"));
            Assert.Contains("memory", exception.Message);
            Assert.Equal(100_000L, env.DoString("return #('x'):rep(100000)")[0]);
        }
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void StartingFailsCleanlyUnderAnyMemoryLimit(LuaEngine engine)
    {
        int refusals = 0;
        for (long limit = 1; ; limit += 499)
        {
            try
            {
                new LuaEnv(new LuaOptions { Engine = engine, MemoryLimit = limit }).Dispose();
                break;
            }
            catch (LuaException exception) when (exception.Message.Contains("not enough memory"))
            {
                refusals++;
            }
        }
        Assert.InRange(refusals, 20, 2000);
    }

    [Theory]
    [MemberData(nameof(Engines))]
    public void ChunksAndFunctionsTakeAnEnvironment(LuaEngine engine)
    {
        using LuaEnv env = Open(engine);
        LuaTable first = env.NewTable(), second = env.NewTable();
        first.Set("mark", 1);
        second.Set("mark", 2);
        object[] readers = env.DoString(
            "return function() return mark end, function() return mark end", "chunk", first);
        ((LuaFunction)readers[1]).SetEnv(second);
        Assert.Equal([1, 2], readers.Select(reader => ((LuaFunction)reader).Func<int>()));
    }

    private static LuaEnv Open(LuaEngine engine)
    {
        // Lua sees loaded assemblies only.
        GC.KeepAlive(typeof(Faults));
        return new LuaEnv(new LuaOptions { Engine = engine });
    }
}
