namespace Tidelock
{
    /// <summary>Calls the functions of core/library/memory.c. Any thread may use it.</summary>
    internal static class MemoryCalls
    {
        public static TResult CallMemory<TResult>(
            this Host host, string function, object? first = null, object? second = null) =>
            host.Call<string, object?, object?, TResult>(Builtin.Memory, function, first, second);
    }
}
