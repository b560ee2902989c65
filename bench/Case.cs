namespace Tidelock.Bench;

/// <summary>One case. <paramref name="Run"/> does n operations, and returns n if they were right.</summary>
/// <remarks>The loops below cost every binding the same one delegate call per operation.</remarks>
internal sealed record Case(string Name, Func<int, double> Run)
{
    /// <summary>An operation that returns 1.</summary>
    public static Case Sum(string name, Func<int> operation) => new(name, n =>
    {
        int sum = 0;
        for (int i = 0; i < n; i++)
            sum += operation();
        return sum;
    });

    /// <summary>An operation that throws <typeparamref name="T"/>.</summary>
    public static Case Throws<T>(string name, Action operation) where T : Exception => Sum(name, () =>
    {
        try
        {
            operation();
            return 0;
        }
        catch (T)
        {
            return 1;
        }
    });

    /// <summary>An operation that stores its argument where <paramref name="read"/> finds it.</summary>
    public static Case Last(string name, Action<int> operation, Func<double> read) => new(name, n =>
    {
        for (int i = 1; i <= n; i++)
            operation(i);
        return read();
    });

    /// <summary>An operation that adds 1 to the counter that <paramref name="read"/> returns.</summary>
    public static Case Total(string name, Action<int> operation, Func<double> read)
    {
        Func<int, double> run = Last(name, operation, read).Run;
        return new(name, n =>
        {
            double before = read();
            return run(n) - before;
        });
    }
}
