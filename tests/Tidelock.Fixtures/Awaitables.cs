using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Tidelock;

namespace Fixtures
{
    /// <summary>A task that a script ends when it likes.</summary>
    public class Promise
    {
        readonly TaskCompletionSource<int> source = new TaskCompletionSource<int>();

        public Task<int> Task => source.Task;

        public void Keep(int value) => source.SetResult(value);
        public void Break() => source.SetException(new InvalidOperationException("broken"));
        public void Cancel() => source.SetCanceled();

        public void KeepOnAnotherThread(int value)
        {
            var thread = new Thread(() => Keep(value));
            thread.Start();
            thread.Join();
        }

        public async Task Plain() => await source.Task;
        public async Task<string> Text() => "#" + await source.Task;
        public async ValueTask PlainValue() => await source.Task;
        public async ValueTask<Vec3> Point() => new Vec3 { x = await source.Task };
    }

    /// <summary>Like Unity's Awaitable: no Task, and pooled, so it must be consumed only once.</summary>
    public class Pooled
    {
        public int awaiters, results;
        public bool completesInOnCompleted;

        Action continuation;

        public Awaiter GetAwaiter()
        {
            awaiters++;
            return new Awaiter(this);
        }

        public void Complete() => continuation();

        public readonly struct Awaiter : INotifyCompletion
        {
            readonly Pooled owner;

            public Awaiter(Pooled owner) => this.owner = owner;

            public bool IsCompleted => false;

            public string GetResult() => "result " + ++owner.results;

            void INotifyCompletion.OnCompleted(Action continuation)
            {
                owner.continuation = continuation;
                if (owner.completesInOnCompleted) continuation();
            }
        }
    }

    public class HalfAwaitable
    {
        public HalfAwaitable GetAwaiter() => this;
    }

    public static class PromiseExtensions
    {
        public static TaskAwaiter<int> GetAwaiter(this Promise promise) => promise.Task.GetAwaiter();
    }

    public interface IQuest
    {
        Task<int> Run(int level);
    }

    /// <summary>Calls Lua for tasks, and says how they stand.</summary>
    public static class Tasks
    {
        public static Task Plain(Func<Task> start) => start();
        public static Task Number(Func<int, Task<int>> start, int argument) => start(argument);
        public static Task Names(Func<Task<List<string>>> start) => start();
        public static Task PlainValue(Func<ValueTask> start) => start().AsTask();
        public static Task Point(Func<ValueTask<Vec3>> start) => start().AsTask();
        public static Task Quest(IQuest quest) => quest.Run(2);
        public static Task Cast(LuaTable table) => table.GetInPath<Task>("task");
        public static YieldAwaitable Yield() => Task.Yield();

        public static string State(Task task) => task switch
        {
            { IsCompleted: false } => "pending",
            { IsCanceled: true } => "cancelled",
            { IsFaulted: true } => "faulted",
            Task<int> number => "done: " + number.Result,
            Task<Vec3> point => "done: " + point.Result.x,
            Task<object[]> values => "done: " + Text.Of(values.Result),
            Task<List<string>> names => "done: " + Text.Of(names.Result),
            _ => "done",
        };

        public static Exception Fault(Task task) => task.Exception.InnerException;

        public static string Step(IEnumerator steps) => steps.MoveNext() ? Text.Of(steps.Current) : "end";
    }

    /// <summary>A game's main loop: an environment, a clock, and a context that runs when told to.</summary>
    public sealed class Game : SynchronizationContext, IDisposable
    {
        public readonly LuaEnv Env;
        public readonly List<string> Errors = new List<string>();
        public double time;

        readonly ConcurrentQueue<Action> posted = new ConcurrentQueue<Action>();

        public Game(LuaOptions options = null)
        {
            options ??= new LuaOptions();
            options.Clock = () => time;
            options.UnhandledError = failure => Errors.Add(failure.Message);
            options.Engine = Mods.Engine;
            Env = new LuaEnv(options);
            Env.DoString("F, log = CS.Fixtures, ''; function note(text) log = log .. text end");
        }

        public string Log => Env.Global.Get<string>("log");

        public override void Post(SendOrPostCallback callback, object state) =>
            posted.Enqueue(() => callback(state));

        public void Share(string name, object value) => Env.Global.Set(name, value);
        public void Run(string code) => Env.DoString(code, "=game");
        public Task Start(string code) => Env.DoStringAsync(code, "=game");

        public void Frame(double seconds = 0)
        {
            time += seconds;
            Env.Tick();
        }

        public void InContext(Action action)
        {
            SynchronizationContext outer = Current;
            SetSynchronizationContext(this);
            try
            {
                action();
            }
            finally
            {
                SetSynchronizationContext(outer);
            }
        }

        public void Pump() => InContext(() =>
        {
            while (posted.TryDequeue(out Action next)) next();
        });

        public void Dispose() => Env.Dispose();
    }
}
