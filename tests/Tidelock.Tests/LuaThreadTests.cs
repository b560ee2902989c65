namespace Tidelock.Tests;

public class LuaThreadTests : EnvTest
{
    [Fact]
    public void ResumePassesValuesBothWays()
    {
        var thread = NewThread("function(a, b) local c = coroutine.yield(a + b, 'sum'); return c end");
        Assert.Equal(LuaThreadStatus.Suspended, thread.Status);
        Assert.Equal([3L, "sum"], thread.Resume(1, 2));
        Assert.Equal(LuaThreadStatus.Suspended, thread.Status);
        Assert.Equal([Team.Red], thread.Resume(Team.Red));
        Assert.Equal(LuaThreadStatus.Dead, thread.Status);
    }

    [Fact]
    public void AFinishedThreadCannotBeResumed()
    {
        var thread = NewThread("function() end");
        Assert.Empty(thread.Resume());
        Refuses(() => thread.Resume(), "dead");
    }

    [Fact]
    public void AnErrorEndsTheThreadAndShowsItsStack()
    {
        const string script = "local function fail()\n  error('boom')\nend\nfail()";
        var thread = Env.NewThread(Env.LoadString(script, "@co.lua"));
        Fails(() => thread.Resume(), "co.lua:2: boom", "co.lua:4");
        Assert.Equal(LuaThreadStatus.Dead, thread.Status);
    }

    [Fact]
    public void AnExceptionInsideTheThreadIsKept()
    {
        var thread = NewThread("function(faults) faults:Throw('boom') end");
        var faults = new Faults();
        var exception = Fails(() => thread.Resume(faults), "boom");
        Assert.Same(faults.thrown, exception.InnerException);
    }

    [Fact]
    public void AThreadCannotResumeItself()
    {
        var thread = NewThread("function(self) self() end");
        Action resume = () => thread.Resume();
        Fails(() => thread.Resume(resume), "cannot resume");
    }

    LuaThread NewThread(string function) => Env.NewThread(Eval<LuaFunction>(function));
}
