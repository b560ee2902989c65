using System.Text;

namespace Tidelock.Cli.Tests;

public class RunTests : ToolTest
{
    [Theory]
    [InlineData("print(CS.System.Math.Max(1, 2))", "2\n")]
    [InlineData("", "")]
    [InlineData("\uFEFFprint('bom')", "bom\n")]
    [InlineData("#!/usr/bin/env tidelock\nprint('shebang')", "shebang\n")]
    [InlineData("print('a')\r\nprint('b')\r\n", "a\nb\n")]
    [InlineData("tidelock.after(0.02, function() print('late') end)", "late\n")]
    [InlineData("tidelock.after(3600, print):cancel()", "")]
    [InlineData(
        "coroutine.wrap(function() tidelock.await(CS.System.Threading.Tasks.Task.Delay(20)) print(1) end)()",
        "1\n")]
    [InlineData("print('潮汐')", "潮汐\n")]
    [InlineData("io.write('a') print('b') io.write('c')", "ab\nc")]
    public async Task RunsSourceFromAFileAndFromStandardInput(string source, string output)
    {
        Write("main.lua", source);
        Assert.Equal(Success(output), await Run("run", "main.lua"));
        Assert.Equal(Success(output), await Pipe(source, "run", "-"));
    }

    [Fact]
    public async Task KeepsBytesThatAreNotUtf8()
    {
        Write("main.lua", [.. "print(('"u8, 0xE9, .. "'):byte(1, -1))"u8]);
        Assert.Equal(Success("233\n"), await Run("run", "main.lua"));
    }

    [Fact]
    public async Task AnErrorInATimerFailsTheRun()
    {
        Outcome outcome = await Pipe("tidelock.after(0, function() error('late') end)", "run", "-");
        Assert.Equal(1, outcome.ExitCode);
        Assert.Contains("stdin:1: late", outcome.Error);
    }

    [Fact]
    public async Task NamesUtf16()
    {
        Write("main.lua", Encoding.Unicode.GetBytes("\uFEFFprint(1)"));
        Outcome outcome = await Run("run", "main.lua");
        Assert.Equal(1, outcome.ExitCode);
        Assert.Contains("UTF-16", outcome.Error);
    }

    [Fact]
    public async Task PassesArguments()
    {
        Write("main.lua", "print(table.concat(arg, '|', 0))");
        Assert.Equal(
            Success("main.lua|plain|two words|-r|--help|@name|\n"),
            await Run("run", "main.lua", "plain", "--", "two words", "-r", "--help", "@name", ""));
    }

    [Fact]
    public async Task RequiresModulesBesideTheScript()
    {
        Write("脚本 dir/main.lua", "print((require 'a'), (require 'b'), (require 'c'), (require 'c.d'))");
        Write("脚本 dir/a.lua", "return 1");
        Write("脚本 dir/b.lua.txt", "return 2");
        Write("脚本 dir/c/init.lua", "return 3");
        Write("脚本 dir/c/d.lua", "return 4");
        Write("a.lua", "return 'from the working folder'");
        Assert.Equal(Success("1\t2\t3\t4\n"), await Run("run", "脚本 dir/main.lua"));
    }

    [Fact]
    public async Task LoadsEveryReferencedAssembly()
    {
        Write("main.lua", """
            local name = CS.CliWrap.Cli.Wrap('Ada').TargetFilePath
            print(CS.Tidelock.Cli.Tests.Greeter.Greet(name))
            """);
        string other = typeof(CliWrap.Cli).Assembly.Location;
        Outcome outcome = await Run("run", "-r", other, "main.lua", "-r", GreeterAssembly);
        Assert.Equal(Success("Hello, Ada\n"), outcome);
    }

    [Fact]
    public async Task PrintsTheTraceOfAScriptError()
    {
        Write("main.lua", "print('before')\nlocal function fail() error('boom') end\nfail()");
        Outcome outcome = await Run("run", "main.lua");
        Assert.Equal((1, "before\n"), (outcome.ExitCode, outcome.Output));
        Assert.StartsWith("main.lua:2: boom", outcome.Error);
        Assert.Contains("main.lua:3:", outcome.Error);
    }

    [Fact]
    public async Task PrintsAnExceptionWithItsLuaLine()
    {
        Write("main.lua", "\nCS.Tidelock.Cli.Tests.Greeter.Refuse()");
        Outcome outcome = await Run("run", "main.lua", "-r", GreeterAssembly);
        Assert.Equal(1, outcome.ExitCode);
        Assert.Contains("not today", outcome.Error);
        Assert.Contains("main.lua:2:", outcome.Error);
    }

    [Fact]
    public async Task PrintsASyntaxError()
    {
        Outcome outcome = await Pipe("\nlocal = 1", "run", "-");
        Assert.Equal(1, outcome.ExitCode);
        Assert.StartsWith("stdin:2: <name> expected", outcome.Error);
    }
}
