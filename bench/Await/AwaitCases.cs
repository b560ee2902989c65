using System.Collections.Concurrent;
using Tidelock.Bench;

namespace Features;

public static class Service
{
    private static readonly Task<int> Done = Task.FromResult(1);
    private static TaskCompletionSource<int>? request;

    public static Task<int> Cached() => Done;
    public static Task<int> Request() => (request = new()).Task;

    internal static void Answer() => request!.SetResult(1);
}

/// <summary>The cases of await.lua.</summary>
internal static class AwaitCases
{
    /// <param name="find">Gives a global function, as a delegate that runs it in a coroutine.</param>
    /// <param name="tick">What the binding needs once a frame.</param>
    public static Case[] All(Func<string, Func<int, Task<int>>> find, Action tick)
    {
        Func<int, Task<int>> completed = find("await_completed"), pending = find("await_pending");
        Func<int, Task<int>> immediate = find("immediate");
        var context = new GameContext();

        // One coroutine, which waits for n answers in turn.
        int Serve(int n, Action frame)
        {
            Task<int> script = pending(n);
            for (int i = 0; i < n; i++)
            {
                Service.Answer();
                frame();
            }
            return ResultOf(script);
        }

        Action drain = context.Drain;
        var single = Case.Sum("to_lua.await.pending", () => Serve(1, drain));
        return
        [
            new("await.completed", n => ResultOf(completed(n))),
            new("await.pending.context", context.Within(n => Serve(n, drain))),
            new("await.pending.tick", n => Serve(n, tick)),
            Case.Sum("to_lua.await.completed", () => ResultOf(immediate(1))),
            single with { Run = context.Within(single.Run) },
        ];
    }

    private static int ResultOf(Task<int> task) => task.IsCompleted ? task.Result : 0;

    // Like Unity's: what is posted runs later on the same thread.
    private sealed class GameContext : SynchronizationContext
    {
        private readonly ConcurrentQueue<(SendOrPostCallback Callback, object? State)> posted = new();

        public override void Post(SendOrPostCallback callback, object? state) =>
            posted.Enqueue((callback, state));

        public void Drain()
        {
            while (posted.TryDequeue(out var work)) work.Callback(work.State);
        }

        public Func<int, double> Within(Func<int, double> run) => n =>
        {
            SetSynchronizationContext(this);
            double result = run(n);
            SetSynchronizationContext(null);
            return result;
        };
    }
}
