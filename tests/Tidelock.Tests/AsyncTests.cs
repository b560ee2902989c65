namespace Tidelock.Tests;

/// <summary>With real tasks and threads. The conformance suite has the rest, on every runtime.</summary>
public class AsyncTests : EnvTest
{
    [Fact]
    public async Task AScriptReadsAFileAndWaits()
    {
        string path = Path.GetTempFileName();
        try
        {
            await File.WriteAllTextAsync(path, "cave");
            Env.Global.Set("path", path);
            object[] results = await Ticking(Env.DoStringAsync("""
                local text = tidelock.await(CS.System.IO.File.ReadAllTextAsync(path))
                tidelock.wait(0.01)
                return #text
                """));
            Assert.Equal([4L], results);
        }
        finally
        {
            File.Delete(path);
        }
    }

    [Fact]
    public async Task ACancellationKeepsItsToken()
    {
        using var source = new CancellationTokenSource();
        var sleep = Eval<Func<CancellationToken, Task<int>>>(
            "function(token) tidelock.await(CS.System.Threading.Tasks.Task.Delay(-1, token)) return 1 end");
        Task<int> task = sleep(source.Token);
        source.Cancel();
        var cancellation = await Assert.ThrowsAnyAsync<OperationCanceledException>(() => Ticking(task));
        Assert.Equal(source.Token, cancellation.CancellationToken);
    }

    [Fact]
    public async Task AwaitsOnManyThreadsEachResumeOnce()
    {
        Env.Global.Set<string, Func<int, Task<int>>>("echo", value => Task.Run(() => value));
        var sum = Eval<Func<int, Task<int>>>(
            "function(n) local s = 0 for _ = 1, 10 do s = s + tidelock.await(echo(n)) end return s end");
        IEnumerable<int> numbers = Enumerable.Range(0, 200);
        int[] sums = await Ticking(Task.WhenAll(numbers.Select(n => Task.Run(() => sum(n)))));
        Assert.Equal(numbers.Select(n => 10 * n), sums);
    }

    [Fact]
    public async Task AFaultThroughTwoScriptsHasOneTrace()
    {
        Env.Global.Set<string, Func<Func<Task>, Task>>("relay", Relay);
        Task<object[]> task = Env.DoStringAsync("""
            local function inner() tidelock.wait_frames() error('deep') end
            local function outer() tidelock.await(relay(inner)) end
            outer()
            """, "=script");
        var failure = await Assert.ThrowsAsync<LuaException>(() => Ticking(task));
        Assert.Matches("(?s)^script:1: deep.*script:1:.*Relay.*script:2:.*script:3:", failure.Message);
        Assert.Equal(2, failure.Message.Split("stack traceback").Length);
    }

    [Fact]
    public void FinishedAwaitsAndTimersLeaveNothingBehind()
    {
        var round = Env.LoadString<Action>("""
            for _ = 1, 500 do
              local promise = F.Promise()
              F.Tasks.Plain(function() tidelock.await(promise.Task) tidelock.wait_frames() end)
              tidelock.after(1e9, print):cancel()
              promise:Keep(1)
            end
            """);
        long SizeAfterRound()
        {
            using var plain = new NoContext();
            round();
            for (int i = 0; i < 3; i++)
            {
                Env.Tick();
                Heap.Collect();
                Env.FullGc();
            }
            return Env.MemoryBytes;
        }

        SizeAfterRound();
        long baseline = SizeAfterRound();
        for (int i = 0; i < 3; i++) SizeAfterRound();
        Assert.InRange(SizeAfterRound(), 0, baseline + 64 * 1024);
    }

    [Fact]
    public void CollectCyclesFreesACoroutineWhoseTaskCanNeverComplete()
    {
        using var plain = new NoContext();
        Env.DoString("""
            waiting = setmetatable({}, { __mode = 'k' })
            kept = F.Promise()
            for _, task in ipairs { F.Promise().Task, kept.Task } do
              local thread = coroutine.create(function() result = tidelock.await(task) end)
              waiting[thread] = true
              coroutine.resume(thread)
            end
            """);
        Env.CollectCycles();
        Assert.True(Eval<bool>("next(waiting) ~= nil and next(waiting, next(waiting)) == nil"));
        Env.DoString("kept:Keep(3)");
        Env.Tick();
        Assert.Equal(3, Eval<int>("result"));
    }

    static async Task Relay(Func<Task> start) => await start();

    async Task<T> Ticking<T>(Task<T> task)
    {
        for (int i = 0; i < 30_000 && !task.IsCompleted; i++)
        {
            Env.Tick();
            await Task.Delay(1);
        }
        Assert.True(task.IsCompleted);
        return await task;
    }

    sealed class NoContext : IDisposable
    {
        readonly SynchronizationContext outer = SynchronizationContext.Current;

        public NoContext() => SynchronizationContext.SetSynchronizationContext(null);

        public void Dispose() => SynchronizationContext.SetSynchronizationContext(outer);
    }
}
