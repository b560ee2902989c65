using System;
using System.Threading;
using System.Threading.Tasks;

namespace Tidelock
{
    /// <summary>tl_JobEnd.</summary>
    internal enum JobEnd
    {
        Returned,
        Forwarded,
        Failed,
        Abandoned,
    }

    /// <summary>
    /// The task behind a Lua function that C# awaits. Its coroutine owns it, and it needs the gate.
    /// </summary>
    internal abstract unsafe class Job
    {
        /// <summary>For Task or ValueTask, with or without a result.</summary>
        public static Job For(Type task) => task.IsGenericType
            ? (Job)Activator.CreateInstance(typeof(Job<>).MakeGenericType(task.GenericTypeArguments))!
            : new Job<VoidTaskResult>();

        /// <summary>Another for the same type of task, with no reflection.</summary>
        public abstract Job NewLike();

        /// <summary>What the caller gets, as the given type.</summary>
        public abstract object As(Type task);

        /// <summary>False only if what was forwarded is not its kind of task.</summary>
        public abstract bool End(Host host, JobEnd how, long detail);
    }

    /// <summary>The core knows a task with no result by this name, which is the runtime's.</summary>
    internal readonly struct VoidTaskResult
    {
    }

    /// <inheritdoc/>
    internal sealed unsafe class Job<T> : Job
    {
        // A continuation that ran at once would run inside the coroutine, holding the gate.
        private readonly TaskCompletionSource<T> source =
            new TaskCompletionSource<T>(TaskCreationOptions.RunContinuationsAsynchronously);

        private static bool IsVoid => typeof(T) == typeof(VoidTaskResult);

        public override Job NewLike() => new Job<T>();

        public override object As(Type task) => !task.IsValueType ? source.Task
            : IsVoid ? new ValueTask(source.Task)
            : (object)new ValueTask<T>(source.Task);

        public override bool End(Host host, JobEnd how, long detail)
        {
            switch (how)
            {
                case JobEnd.Returned:
                    source.TrySetResult(IsVoid ? default! : Codec<T>.Instance.Read(host, (long*)detail));
                    return true;
                case JobEnd.Forwarded:
                    Task? task = TaskOf(host.Objects.Entries[(int)detail].Target);
                    task?.ContinueWith(
                        Adopt, CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously,
                        TaskScheduler.Default);
                    return task != null;
                case JobEnd.Failed:
                    Fail(host.Failure((long*)detail));
                    return true;
                default:
                    source.TrySetCanceled();
                    return true;
            }
        }

        private static Task? TaskOf(object? value) => value switch
        {
            Task task when IsVoid || task is Task<T> => task,
            ValueTask task when IsVoid => task.AsTask(),
            ValueTask<T> task => task.AsTask(),
            _ => null,
        };

        private void Adopt(Task task)
        {
            if (task.IsCanceled) source.TrySetCanceled(new TaskCanceledException(task).CancellationToken);
            else if (task.IsFaulted) source.TrySetException(task.Exception!.InnerExceptions);
            else source.TrySetResult(IsVoid ? default! : ((Task<T>)task).Result);
        }

        private void Fail(LuaException failure)
        {
            if (failure.InnerException is OperationCanceledException cancellation)
                source.TrySetCanceled(cancellation.CancellationToken);
            else source.TrySetException(failure);
        }
    }
}
