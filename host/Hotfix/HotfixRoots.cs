using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Tidelock.Generated;

namespace Tidelock.Woven
{
    /// <summary>
    /// Woven code calls these, which do nothing, so that a build with no JIT has what an async patch reaches
    /// only by reflection.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class HotfixRoots
    {
        /// <summary>Keeps the public members of an awaitable or an awaiter.</summary>
        public static void Members<[DynamicallyAccessedMembers(Roots.PublicMembers)] T>()
        {
            if (Roots.IsRunning) Roots.Keep(typeof(T), default(T));
        }

        /// <summary>Keeps what returns and awaits a task with no result.</summary>
        public static void Tasks()
        {
            Members<Task>();
            Members<TaskAwaiter>();
            Members<ValueTask>();
            Members<ValueTaskAwaiter>();
        }

        /// <summary>The same for a task with a result.</summary>
        public static void TasksOf<T>()
        {
            Members<Task<T>>();
            Members<TaskAwaiter<T>>();
            Members<ValueTask<T>>();
            Members<ValueTaskAwaiter<T>>();
            if (Roots.IsRunning) Roots.Job<T>();
        }
    }
}
