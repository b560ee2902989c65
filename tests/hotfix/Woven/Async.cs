using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Tidelock;

namespace Woven
{
    [Hotfix]
    public class Loader
    {
        public string Log = "";

        readonly TaskCompletionSource<int> download = new TaskCompletionSource<int>();

        public Task<int> Download => download.Task;

        public void Finish(int size) => download.SetResult(size);
        public void Cancel() => download.SetCanceled();

        public async Task<int> Load(int extra) => await Download + extra;
        public async ValueTask<int> LoadValue(int extra) => await Download + extra;
        public async Promise<int> LoadPromise(int extra) => await Download + extra;
        public async Promise<T> Pass<T>(T value) => await Task.FromResult(value);
        public async void Click() => Log += await Download;

        public Task<int> Start(string name) => name switch
        {
            nameof(Load) => Load(1),
            nameof(LoadValue) => LoadValue(1).AsTask(),
            nameof(LoadPromise) => LoadPromise(1).Task,
            _ => Pass(1).Task,
        };

        public static string Outcome(Task<int> task) => !task.IsCompleted ? "pending"
            : task.IsCanceled ? "cancelled"
            : task.Exception?.InnerException.Message ?? task.Result.ToString();

        /// <summary>
        /// Runs a script elsewhere, and gives what async void methods threw in its context.
        /// </summary>
        public static string ThrownInContext(string script)
        {
            var context = new Catcher();
            SynchronizationContext.SetSynchronizationContext(context);
            Scenarios.InOtherEnv(script);
            SynchronizationContext.SetSynchronizationContext(null);
            if (!context.Ended.Wait(30_000)) return "it never ended";
            return context.Caught;
        }

        sealed class Catcher : SynchronizationContext
        {
            public readonly ManualResetEventSlim Ended = new ManualResetEventSlim();
            public string Caught = "nothing";

            public override void OperationCompleted() => Ended.Set();

            public override void Post(SendOrPostCallback callback, object state)
            {
                try
                {
                    callback(state);
                }
                catch (Exception failure)
                {
                    Caught = failure.Message;
                }
            }
        }
    }

    /// <summary>A kind of task of the game's own, as UniTask is.</summary>
    [Hotfix]
    [AsyncMethodBuilder(typeof(PromiseBuilder<>))]
    public readonly struct Promise<T>
    {
        public readonly Task<T> Task;

        public Promise(Task<T> task) => Task = task;

        public TaskAwaiter<T> GetAwaiter() => Task.GetAwaiter();
    }

    public struct PromiseBuilder<T>
    {
        AsyncTaskMethodBuilder<T> inner;

        public Promise<T> Task => new Promise<T>(inner.Task);

        public static PromiseBuilder<T> Create() =>
            new PromiseBuilder<T> { inner = AsyncTaskMethodBuilder<T>.Create() };

        public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine =>
            inner.Start(ref machine);
        public void SetStateMachine(IAsyncStateMachine machine) => inner.SetStateMachine(machine);
        public void SetResult(T result) => inner.SetResult(result);
        public void SetException(Exception exception) => inner.SetException(exception);

        public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
            where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine =>
            inner.AwaitOnCompleted(ref awaiter, ref machine);

        public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
            where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine =>
            inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
    }
}
