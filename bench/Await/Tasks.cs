namespace Features;

/// <summary>The C# side of by_hand.lua.</summary>
public static class Tasks
{
    public static Action AsAction(Action action) => action;
    public static void Then(Task<int> task, Action next) => task.GetAwaiter().UnsafeOnCompleted(next);

    public static bool TryResult(Task<int> task, out int result)
    {
        bool isDone = task.IsCompleted;
        result = isDone ? task.Result : 0;
        return isDone;
    }

    public static void Fail(TaskCompletionSource<int> source, string message) =>
        source.SetException(new InvalidOperationException(message));

    internal static Func<int, Task<int>> From(Action<TaskCompletionSource<int>, int> start) => argument =>
    {
        var source = new TaskCompletionSource<int>();
        start(source, argument);
        return source.Task;
    };
}
