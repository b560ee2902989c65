namespace Tidelock.Generator;

internal static class Runs
{
    /// <summary>Enumerable.Chunk, which .NET Standard lacks.</summary>
    public static IEnumerable<List<T>> InRunsOf<T>(this IEnumerable<T> items, int length) => items
        .Select((item, i) => (item, i)).GroupBy(each => each.i / length, each => each.item)
        .Select(run => run.ToList());
}
