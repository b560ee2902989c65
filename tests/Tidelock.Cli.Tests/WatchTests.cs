using CliWrap.EventStream;

namespace Tidelock.Cli.Tests;

public class WatchTests : ToolTest
{
    private const string Counter = "local n = 0; return { step = function() n = n + STEP; return n end }";

    [Fact]
    public async Task ReloadsInsideALoopAndRunsAFinishedScriptAgain()
    {
        Write("lib/counter.lua", Counter.Replace("STEP", "0"));
        Write("main.lua", """
            local step = require('lib.counter').step
            print('looping')
            while step() == 0 do CS.System.Threading.Thread.Sleep(5) end
            print('stepped')
            """);
        using var stop = new CancellationTokenSource(TimeSpan.FromMinutes(1));
        IAsyncEnumerator<CommandEvent> events =
            Start("run", "--watch", "main.lua").ListenAsync(stop.Token).GetAsyncEnumerator();
        try
        {
            await Expect("looping");
            Write("lib/counter.lua", "error('half done')");
            await Expect("tidelock: 'lib.counter' is unchanged");

            // As many editors save: to another file, and then by renaming.
            Write("lib/counter.tmp", Counter.Replace("STEP", "1"));
            File.Move(PathOf("lib/counter.tmp"), PathOf("lib/counter.lua"), overwrite: true);
            await Expect("stepped");
            Write("main.lua", "print('now ' .. require('lib.counter').step())");
            await Expect("now 2");
        }
        finally
        {
            await stop.CancelAsync();
            await Record.ExceptionAsync(() => events.DisposeAsync().AsTask());
        }

        async Task Expect(string text)
        {
            while (await events.MoveNextAsync())
            {
                if (events.Current.ToString()!.Contains(text))
                    return;
            }
            Assert.Fail($"the tool ended before it printed '{text}'");
        }
    }

    [Fact]
    public void FindsTheModuleOfALoaderThatNamesNoPath()
    {
        Write("ui/shop.lua.txt", "local price = 1; return function() return price end");
        using var env = new LuaEnv();
        env.AddLoader((ref string name) => File.ReadAllBytes(PathOf(name.Replace('.', '/') + ".lua.txt")));
        Func<int> price = env.LoadString<Func<Func<int>>>("return (require 'ui.shop')")();
        using var watcher = new ModuleWatcher(env, PathOf(""));
        ReloadResult? result = null;
        watcher.Reloaded += each => result = each;

        Write("ui/shop.lua.txt", "local price = 20; return function() return price + 1 end");
        Assert.True(SpinWait.SpinUntil(() => watcher.IsDue, TimeSpan.FromMinutes(1)));
        Assert.Equal(1, price());

        // A late event of the same save starts the quiet period again.
        SpinWait.SpinUntil(() =>
        {
            watcher.Poll();
            return result != null;
        }, TimeSpan.FromMinutes(1));
        Assert.Equal(("reloaded 'ui.shop'; functions updated: 1", 21), (result?.ToString(), price()));
    }
}
