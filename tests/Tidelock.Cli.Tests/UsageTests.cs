namespace Tidelock.Cli.Tests;

public class UsageTests : ToolTest
{
    [Theory]
    [InlineData("run absent.lua", "cannot open script 'absent.lua': no such file")]
    [InlineData("run .", "cannot open script '.': it is a folder")]
    [InlineData("run main.lua -r absent.dll", "cannot open assembly 'absent.dll': no such file")]
    [InlineData("repl -r absent.dll", "cannot open assembly 'absent.dll': no such file")]
    [InlineData(
        "run main.lua -r main.lua",
        "cannot open assembly 'main.lua': it is not a .NET assembly that this runtime can load")]
    [InlineData("run main.lua --fast", "unknown option '--fast'; put -- before a script's options")]
    public async Task ExplainsAMistakeAndRunsNothing(string commandLine, string message)
    {
        Write("main.lua", "print('ran')");
        Assert.Equal(Failure(message), await Run(commandLine.Split(' ')));
    }

    [Theory]
    [InlineData("", "tidelock [command]")]
    [InlineData("walk", "tidelock [command]")]
    [InlineData("run", "tidelock run <FILE.lua>")]
    public async Task ShowsTheUsageForAnIncompleteCommand(string commandLine, string usage)
    {
        Outcome outcome = await Run(commandLine.Split(' ', StringSplitOptions.RemoveEmptyEntries));
        Assert.Equal(1, outcome.ExitCode);
        Assert.Contains(usage, outcome.Output);
    }

    [Fact]
    public async Task EveryVerbHasExamplesThatUseItsOptions()
    {
        string overview = (await Run("--help")).Output;
        Assert.Contains("Exit codes:", overview);
        string[] rows = overview.Split("Commands:\n")[1].Split("\n\n")[0].Split('\n');
        foreach (string verb in rows.Where(row => row[2] != ' ').Select(row => row.Split(' ')[2]))
        {
            string[] help = (await Run(verb, "--help")).Output.Split("Examples:\n");
            Assert.StartsWith($"  tidelock {verb}", help[1]);
            var words = help[1].Split('\n').SelectMany(example => example.Split(" -- ")[0].Split(' '));
            Assert.All(words.Where(word => word.StartsWith('-')), option => Assert.Contains(option, help[0]));
        }
    }

    [Fact]
    public async Task PrintsItsVersion()
    {
        Outcome outcome = await Run("--version");
        Assert.Equal(0, outcome.ExitCode);
        Assert.StartsWith(typeof(LuaEnv).Assembly.GetName().Version!.ToString(3), outcome.Output);
    }
}
