namespace Tidelock.Tests;

public class GateTests
{
    [Fact]
    public void AThreadStaticBelongsToTheThreadThatCalls()
    {
        using var env = new LuaEnv();
        var add = env.LoadString<Func<int, int>>(
            "local T = CS.Fixtures.PerThread; T.value = T.value + ...; return T.Current()");
        int first = add(5), other = 0;
        var thread = new Thread(() => other = add(1) + add(1));
        thread.Start();
        thread.Join();
        Assert.Equal(3, other);
        Assert.Equal(first + 1, add(1));
    }

    // The gate starts out lent to its maker, so the moment that another thread arrives is the one to test.
    [Fact]
    public void NoCallIsLostAsOtherThreadsFirstArrive()
    {
        const int Calls = 2000;
        for (int round = 0; round < 100; round++)
        {
            using var env = new LuaEnv();
            env.DoString("n = 0; function count() local old = n; for _ = 1, 5 do end; n = old + 1 end");
            var count = env.Global.Get<Action>("count");
            void Work()
            {
                for (int i = 0; i < Calls; i++) count();
            }

            Thread[] others = [new(Work), new(Work)];
            Array.ForEach(others, thread => thread.Start());
            Work();
            Array.ForEach(others, thread => thread.Join());
            Assert.Equal(3 * Calls, env.Global.Get<int>("n"));
        }
    }

    [Fact]
    public void TheMakerMayReenterWhileAnotherThreadWaits()
    {
        using var env = new LuaEnv(new LuaOptions { LockTimeout = TimeSpan.FromMilliseconds(20) });
        Exception refusal = null;
        env.Global.Set("inside", new Func<long>(() =>
        {
            var thread = new Thread(() => refusal = Record.Exception(() => env.DoString("return 1")));
            thread.Start();
            thread.Join();
            return (long)env.DoString("return 7")[0];
        }));

        Assert.Equal(7L, env.DoString("return inside()")[0]);
        Assert.Contains($"thread {Environment.CurrentManagedThreadId}", Assert.IsType<TimeoutException>(refusal).Message);
        Assert.Equal(1L, env.DoString("return 1")[0]);
    }
}
