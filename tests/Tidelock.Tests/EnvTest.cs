namespace Tidelock.Tests;

/// <summary>Gives each test an environment of its own, with the fixtures' namespace as <c>F</c>.</summary>
public abstract class EnvTest : IDisposable
{
    protected EnvTest()
    {
        // Lua sees loaded assemblies only.
        GC.KeepAlive(typeof(Unit));
        Env.DoString("F = CS.Fixtures");
    }

    protected LuaEnv Env { get; } = new();

    public virtual void Dispose() => Env.Dispose();

    protected static void AssertMentions(Exception exception, params string[] parts) =>
        Assert.All(parts, part => Assert.Contains(part, exception.Message));

    protected static LuaException Fails(Action action, params string[] parts)
    {
        var exception = Assert.ThrowsAny<LuaException>(action);
        AssertMentions(exception, parts);
        return exception;
    }

    /// <summary>For a value that does not convert, which has a message but no Lua trace to show.</summary>
    protected static void Refuses(Action action, params string[] parts) =>
        AssertMentions(Assert.ThrowsAny<Exception>(action), parts);

    protected LuaException Fails(string code, params string[] parts) =>
        Fails(() => Env.DoString(code), parts);

    protected T Eval<T>(string expression) => Env.LoadString<Func<T>>("return " + expression)();
}
