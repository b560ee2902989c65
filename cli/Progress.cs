using System.Diagnostics;

namespace Tidelock.Tool;

/// <summary>One line on a terminal that counts long work, and is gone when that ends.</summary>
internal static class Progress
{
    private const string ClearLine = "\r\e[K";

    private static readonly TimeSpan Delay = TimeSpan.FromMilliseconds(300);
    private static readonly TimeSpan Interval = TimeSpan.FromMilliseconds(100);
    private static readonly bool IsWanted =
        !Console.IsErrorRedirected && Environment.GetEnvironmentVariable("TERM") != "dumb";

    private static bool isShown;

    public static IEnumerable<T> Over<T>(string work, IReadOnlyCollection<T> items)
    {
        var clock = Stopwatch.StartNew();
        TimeSpan due = Delay;
        try
        {
            foreach ((int done, T item) in items.Index())
            {
                if (IsWanted && clock.Elapsed >= due)
                {
                    Console.Error.Write($"{ClearLine}{work}: {done} of {items.Count}");
                    (isShown, due) = (true, clock.Elapsed + Interval);
                }
                yield return item;
            }
        }
        finally
        {
            Clear();
        }
    }

    /// <summary>Prints a message in the middle of the work.</summary>
    public static void Note(string message)
    {
        Clear();
        Console.Error.WriteLine(message);
    }

    private static void Clear()
    {
        if (isShown)
            Console.Error.Write(ClearLine);
        isShown = false;
    }
}
