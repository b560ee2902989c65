namespace Tidelock.Cli.Tests;

public class DialectTests : ToolTest
{
    [Theory]
    [InlineData("tolua", "print(System.Math.Max(10 / 2, 1), Vector3.up * 2, tidelock.engine)",
        "5\t[0,2,0]\tluajit\n")]
    [InlineData("zlua", "print(CSharp.mscorlib['System.DayOfWeek'].Friday, tidelock.engine)", "5\tlua54\n")]
    [InlineData("xlua", "print(System, CSharp)", "nil\tnil\n")]
    public async Task RunsAScriptInADialect(string dialect, string source, string output) =>
        Assert.Equal(Success(output), await Pipe(source, "run", "-", "--dialect", dialect));

    [Fact]
    public async Task ADialectRunsOnAnyEngine() => Assert.Equal(
        Success("lua53\n"),
        await Pipe("print(tolua and tidelock.engine)", "run", "-", "--dialect", "tolua", "--engine",
            "lua53"));
}
