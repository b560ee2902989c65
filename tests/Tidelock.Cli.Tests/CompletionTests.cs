namespace Tidelock.Cli.Tests;

public class CompletionTests
{
    [Theory]
    [InlineData("x = ", "tidelock", "Max")]
    [InlineData("CS.", "System", "Math")]
    [InlineData("print(CS.System.Math.", "Max", "print")]
    [InlineData("text.", "Capacity", "Append")]
    [InlineData("text:", "Append", "Capacity")]
    [InlineData("'a'..text:", "Append", "print")]
    [InlineData("word:", "upper", "print")]
    [InlineData("hero:", "greet", "level")]
    [InlineData("hero.", "level", "print")]
    [InlineData("word..", "word", "upper")]
    [InlineData("absent.deeper.", null, "print")]
    [InlineData("f().", null, "print")]
    public void OffersWhatMayFollow(string before, string? offered, string withheld)
    {
        using var env = new LuaEnv();
        env.DoString("""
            text, word = CS.System.Text.StringBuilder(), 'a'
            hero = setmetatable({ level = 1 }, { __index = { greet = print } })
            """);
        string[] names = new Tool.Evaluator(env).Complete(before);
        Assert.DoesNotContain(withheld, names);
        if (offered is null)
            Assert.Empty(names);
        else
            Assert.Contains(offered, names);
    }
}
