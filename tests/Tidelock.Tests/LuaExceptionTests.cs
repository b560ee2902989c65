namespace Tidelock.Tests;

public class LuaExceptionTests : EnvTest
{
    [Fact]
    public void ARuntimeErrorHasItsLineAndEveryLuaFrame()
    {
        const string script = "local function inner()\n  error('boom')\nend\ninner()";
        var exception = Fails(() => Env.DoString(script, "@game.lua"), "inner", "game.lua:4");
        Assert.StartsWith("game.lua:2: boom", exception.Message);
        Assert.Null(exception.InnerException);
        Assert.Equal(1, Eval<int>("1"));
    }

    [Fact]
    public void APlainChunkNameIsShown() =>
        Fails(() => Env.DoString("\nerror('boom')", "menu"), "menu", ":2: boom");

    [Fact]
    public void ASyntaxErrorHasItsLine()
    {
        Fails(() => Env.DoString("\nlocal = 1", "@game.lua"), "game.lua:2:");
        Fails(() => Env.LoadString("\nlocal = 1", "@game.lua"), "game.lua:2:");
    }

    [Fact]
    public void ATablePassedToErrorIsTheValue()
    {
        var exception = Fails("error({ code = 7 })");
        Assert.Equal(7, Assert.IsType<LuaTable>(exception.Value).Get<int>("code"));
    }

    [Theory]
    [InlineData("error(setmetatable({}, { __tostring = function() return 'custom' end }))", "custom")]
    [InlineData("error(42)", "42")]
    [InlineData("error()", "nil")]
    [InlineData("error('中文 \\xFF end')", "中文")]
    [InlineData("error('before\\0after')", "after")]
    public void AnyErrorValueGivesAMessage(string code, string part) =>
        Fails(() => Env.DoString(code, "@game.lua"), part);

    [Fact]
    public void AnErrorValueThatCannotBeShownIsStillALuaException()
    {
        Fails("error(setmetatable({}, { __tostring = function() error('again') end }))");
        Assert.Equal(1, Eval<int>("1"));
    }

    [Theory]
    [InlineData("fail()")]
    [InlineData("faults:Guard(fail)")]
    [InlineData("coroutine.wrap(fail)()")]
    [InlineData("assert(pcall(fail))")]
    [InlineData("assert(coroutine.resume(coroutine.create(fail)))")]
    [InlineData("local _, message = pcall(fail); collectgarbage(); error(message)")]
    public void TheOriginalExceptionAndBothStacksSurvive(string code)
    {
        var faults = new Faults();
        Env.Global.Set("faults", faults);
        Env.DoString("function fail()\n  faults:Throw('boom')\nend", "@library.lua");

        var exception = Fails(() => Env.DoString(code, "@game.lua"),
            "library.lua:2: System.InvalidOperationException: boom", "Faults.Throw", "game.lua:1");

        Assert.Same(faults.thrown, exception.InnerException);
        Assert.Contains("Faults.Throw", exception.InnerException.StackTrace);
    }

    [Theory]
    [InlineData("F.Unit():Tik()", "did you mean 'Tick'?")]
    [InlineData("return F.Unit().transfrom.position", "did you mean 'transform'?")]
    [InlineData("F.Unitt.Max(1, 2)", "did you mean")]
    [InlineData("CS.Fixturs.Unit()", "Fixturs.Unit")]
    public void AMissThatEndsInAnErrorIsExplained(string code, string part) =>
        Fails(() => Env.DoString(code, "@game.lua"), "game.lua:1:", part);
}
