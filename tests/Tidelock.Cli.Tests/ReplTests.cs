namespace Tidelock.Cli.Tests;

public class ReplTests : ToolTest
{
    [Theory]
    [InlineData("", "")]
    [InlineData("1 + 1", "2\n")]
    [InlineData("1, nil, 2.0, 'a'\nnil\n", "1\tnil\t2.0\ta\nnil\n")]
    [InlineData("x = 20\n\nx + 1\n", "21\n")]
    [InlineData("print('once')\n", "once\n")]
    [InlineData("function f(n) -- doubles\n  return n * 2\nend\nf(4)\n", "8\n")]
    [InlineData("1 +\n2\n", "3\n")]
    [InlineData("[[a\nb]]\n", "a\nb\n")]
    [InlineData("setmetatable({}, { __tostring = function() return '潮汐' end })\n", "潮汐\n")]
    [InlineData("load, print, select = nil\n7\n", "7\n")]
    public async Task EvaluatesEntries(string input, string output) =>
        Assert.Equal(Success(output), await Pipe(input, "repl"));

    [Theory]
    [InlineData("error('boom')", "stdin:1: boom")]
    [InlineData("local = 1", "stdin:1: <name> expected")]
    [InlineData("if true then\nend end", "stdin:2: <eof> expected")]
    [InlineData("CS.Tidelock.Cli.Tests.Greeter.Refuse()", "not today")]
    public async Task SurvivesAnError(string entry, string error)
    {
        Outcome outcome = await Pipe($"x = 5\n{entry}\nx\n", "repl", "-r", GreeterAssembly);
        Assert.Equal((0, "5\n"), (outcome.ExitCode, outcome.Output));
        Assert.Contains(error, outcome.Error);
    }

    [Fact]
    public async Task ReportsAnEntryThatTheInputLeavesUnfinished() =>
        Assert.Equal(new Outcome(0, "", "stdin:1: 'end' expected near <eof>\n"), await Pipe("do\n", "repl"));

    [Fact]
    public async Task RequiresModulesInTheWorkingFolder()
    {
        Write("answer.lua.txt", "return 42");
        Assert.Equal(Success("42\n"), await Pipe("(require 'answer')", "repl"));
    }
}
