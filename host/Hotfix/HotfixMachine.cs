using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Tidelock.Woven
{
    /// <summary>
    /// The state machine of <c>return await task</c>, which turns a patch's Task into an async method's own
    /// kind of task, such as a UniTask. Builders share no interface, so woven code makes the calls to them.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class HotfixMachine<TBuilder, TResult> : IAsyncStateMachine
    {
        /// <summary>Woven code creates and starts it.</summary>
        public TBuilder Builder = default!;

        private readonly Task task;
        private readonly Stepper step;

        /// <summary>Makes one that has not started.</summary>
        public HotfixMachine(Task task, Stepper step)
        {
            this.task = task;
            this.step = step;
        }

        /// <summary>Waits for the task, or gives the builder its outcome.</summary>
        public delegate void Stepper(HotfixMachine<TBuilder, TResult> machine);

        /// <summary>False if the task has ended.</summary>
        public bool MustWait(out TaskAwaiter awaiter)
        {
            awaiter = task.GetAwaiter();
            return !awaiter.IsCompleted;
        }

        /// <summary>What an await of the ended task would throw, or null.</summary>
        public Exception? Failure() =>
            task.IsCanceled ? new TaskCanceledException(task) : task.Exception?.InnerException;

        /// <summary>Of a task that has one.</summary>
        public TResult Result() => ((Task<TResult>)task).Result;

        void IAsyncStateMachine.MoveNext() => step(this);

        void IAsyncStateMachine.SetStateMachine(IAsyncStateMachine stateMachine)
        {
            // Only a struct needs to be told where it has moved to.
        }
    }
}
