using System.Diagnostics;
using Tidelock.Bench;

namespace Features;

/// <summary>A new environment and its first use of types. A process can measure this once, first.</summary>
internal static class FirstUseCases
{
    private const int Types = 100, Repeats = 5;

    /// <param name="open">Makes an environment, and runs first_use.lua in it.</param>
    public static (string Name, double Nanoseconds)[] Take(
        Func<(IDisposable Env, Func<int, double> Use)> open)
    {
        (double One, double All) Once()
        {
            var clock = Stopwatch.StartNew();
            (IDisposable env, Func<int, double> use) = open();
            double After(int count) => use(count) == count
                ? clock.Elapsed.TotalMilliseconds * 1e6
                : throw new InvalidOperationException("a first use was wrong");
            using (env) return (After(1), After(Types));
        }

        (double one, double all) = Once();
        double again = Statistics.Median(Enumerable.Range(0, Repeats).Select(_ => Once().All));
        return [("first_use.cold.1", one), ("first_use.cold.100", all), ("first_use.again.100", again)];
    }
}
