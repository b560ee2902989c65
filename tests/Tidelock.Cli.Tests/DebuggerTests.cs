namespace Tidelock.Cli.Tests;

/// <summary>Our side of debugging, against a stand-in with LuaPanda's shape and no socket.</summary>
public class DebuggerTests : ToolTest
{
    private const string StandIn = """
        local panda, variableRefTab, create = { lines = {} }, {}, coroutine.create
        local function hook(_, line) panda.lines[debug.getinfo(2, 'S').source .. ':' .. line] = true end
        function coroutine.create(body)
          local thread = create(body)
          debug.sethook(thread, hook, 'l')
          return thread
        end
        function panda.start(host, port) panda.address = host .. ':' .. port; debug.sethook(hook, 'l') end
        function panda.reConnect() return 1 end
        function panda.getVariableRef(reference) return { type(variableRefTab[tonumber(reference)]) } end
        function panda.createWatchedVariableInfo(name, value) return name .. '=' .. tostring(value) end
        function panda.show(value)
          variableRefTab[1] = value
          return table.concat(panda.getVariableRef('1'), ' ')
        end
        return panda
        """;

    public DebuggerTests() => Write("LuaPanda.lua", StandIn);

    public class Chest
    {
        public int Gold = 7;

        public string? Owner { get; set; }
        public bool IsOpen { get; set; }
        public int Trap => throw new InvalidOperationException($"sprung by {Owner}");
    }

    private LuaEnv Open() => new(new LuaOptions { Debugger = new LuaDebugger(PathOf("LuaPanda.lua")) });

    private static string Show(LuaEnv env, object value) =>
        env.LoadString<Func<object, string>>("return require('LuaPanda').show(...)")(value);

    [Fact]
    public void IsOffByDefault()
    {
        using var env = new LuaEnv();
        Assert.Equal(
            [true], env.DoString("return not debug.gethook() and not package.loaded['socket.core']"));
    }

    [Fact]
    public void IsRefusedInASandbox()
    {
        var options = new LuaOptions { Sandbox = new(), Debugger = new(PathOf("LuaPanda.lua")) };
        Assert.Contains("sandbox", Assert.Throws<ArgumentException>(() => new LuaEnv(options)).Message);
        using var sandboxed = new LuaEnv(new LuaOptions { Sandbox = new() });
        Assert.Equal([true], sandboxed.DoString("return tidelock.members == nil"));
    }

    [Fact]
    public async Task TheHookReachesCallbacksAndEveryKindOfCoroutine()
    {
        using LuaEnv env = Open();
        env.DoString("""
            function callback() return 1 end
            function hosted() return 2 end
            function task() return 3 end
            wrapped = coroutine.wrap(function(n) return n end)
            tidelock.after_frames(1, function() return 5 end)
            """, "@game.lua");
        env.DoString("require('LuaPanda').lines = {}; assert(wrapped(4) == 4)");
        env.Global.Get<Func<int>>("callback")();
        env.NewThread(env.Global.Get<LuaFunction>("hosted")).Resume();
        await env.Global.Get<Func<Task<int>>>("task")();
        env.Tick();
        env.Tick();

        var lines = (LuaTable)env.DoString("return require('LuaPanda').lines")[0];
        Assert.Equal(
            Enumerable.Range(1, 5).Select(line => $"@game.lua:{line}"),
            lines.GetKeys<string>().Where(line => line.StartsWith("@game")).Order());
    }

    [Fact]
    public void ShowsMembersAndEntries()
    {
        using LuaEnv env = Open();
        Assert.Matches("^Gold=7 IsOpen=false Owner=nil Trap=<.*sprung.*>$", Show(env, new Chest()));
        Assert.EndsWith("[0]=a [1]=b", Show(env, new List<string> { "a", "b" }));
        Assert.EndsWith("[99]=0 ...=<50 more>", Show(env, new int[150]));
        Assert.Contains("Result=<not complete>", Show(env, new TaskCompletionSource<int>().Task));
        Assert.DoesNotContain("[0]", Show(env, Endless()));
        Assert.Equal("table", Show(env, env.NewTable()));

        static IEnumerable<int> Endless()
        {
            while (true)
                yield return 0;
        }
    }

    [Fact]
    public async Task RunNamesLoopbackAndWholePaths()
    {
        Write("main.lua", "print(require('LuaPanda').address, debug.getinfo(1, 'S').source)");
        Outcome outcome = await Run("run", "main.lua", "--debug", "LuaPanda.lua", "--debug-port", "4000");
        Assert.Matches(@"^127\.0\.0\.1:4000\t@.+[/\\]main\.lua\n$", outcome.Output);
    }

    [Theory]
    [InlineData("--debug emmy_core.so", "cannot open debugger 'emmy_core.so': no such file")]
    [InlineData("--debug main.lua", "'main.lua' is neither LuaPanda.lua nor an emmy_core library")]
    [InlineData("--debug LuaPanda.lua --debug-port 0", "--debug-port must be from 1 to 65535")]
    [InlineData("--debug LuaPanda.lua --watch", "--debug cannot go with --watch: each needs Lua's one hook")]
    public async Task ExplainsAMistake(string options, string message)
    {
        Write("main.lua", "print('ran')");
        Assert.Equal(Failure(message), await Run(["run", "main.lua", .. options.Split(' ')]));
    }
}
