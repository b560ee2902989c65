using System.Diagnostics;

namespace Tidelock.Bench;

/// <summary>The time and the managed bytes that one operation of a case takes.</summary>
internal sealed record Measurement(string Name, double Nanoseconds, double? Bytes)
{
    // Long enough for the tiered JIT to settle.
    private const double WarmUpMilliseconds = 250;
    private const double RoundMilliseconds = 20;
    private const int Rounds = 5;

    /// <summary>Spares the first cases from paying to compile the code that all of them share.</summary>
    public static void WarmUp(Case[] cases)
    {
        for (var warmUp = Stopwatch.StartNew(); warmUp.ElapsedMilliseconds < 4 * WarmUpMilliseconds;)
            Array.ForEach(cases, subject => Milliseconds(subject, 1));
    }

    // Sizes a round while it warms up, then takes the median of a few rounds.
    public static Measurement Take(Case subject)
    {
        int n = 1;
        for (var warmUp = Stopwatch.StartNew(); warmUp.ElapsedMilliseconds < WarmUpMilliseconds;)
            n = (int)(n * Math.Clamp(RoundMilliseconds / Milliseconds(subject, n), 1, 2));

        var rounds = new double[Rounds];
        double allocated = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < Rounds; i++)
            rounds[i] = Milliseconds(subject, n);
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;

        return new(subject.Name, Statistics.Median(rounds) * 1e6 / n, allocated / Rounds / n);
    }

    private static double Milliseconds(Case subject, int n)
    {
        long start = Stopwatch.GetTimestamp();
        double check = subject.Run(n);
        TimeSpan elapsed = Stopwatch.GetElapsedTime(start);
        if (check != n)
            throw new InvalidOperationException($"{subject.Name}: expected {n}, got {check}");
        return elapsed.TotalMilliseconds;
    }
}
