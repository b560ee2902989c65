namespace Tidelock.Bench;

/// <summary>Gathers the runs, and compares the first binding with each of the others in Markdown.</summary>
internal sealed class Report(string[] bindings)
{
    // These are not one crossing's cost, so they stay out of the means.
    private static readonly string[] NoCrossings =
        ["loop.empty", "pure.", "hotfix.", "frame.", "first_use.", "to_lua.start_up"];

    private readonly List<(string Binding, Measurement Result)> runs = [];

    private string Ours => bindings[0];
    private string[] Peers => bindings[1..];

    public bool IsEmpty => runs.Count == 0;

    public void Add(string binding, IEnumerable<Measurement> results) =>
        runs.AddRange(results.Select(result => (binding, result)));

    public void Print()
    {
        string[] cases = [.. runs.Select(run => run.Result.Name).Distinct()];
        var toLua = cases.Where(name => !NoCrossings.Any(name.StartsWith))
            .ToLookup(name => name.StartsWith("to_lua."));

        Console.WriteLine("Median ns and managed bytes per operation. A ratio is a peer's time over ours.");
        Console.WriteLine();
        PrintTable(
        [
            ["Case", Ours, "bytes", .. Peers.SelectMany(peer => new[] { peer, "bytes", "ratio" })],
            .. cases.Select(CaseRow),
            MeanRow("Lua to C#", toLua[false]),
            MeanRow("C# to Lua", toLua[true]),
        ]);
    }

    private string[] CaseRow(string name) =>
    [
        name,
        .. Cost(Ours, name),
        .. Peers.SelectMany(peer => Cost(peer, name).Append(Format(Ratio(peer, name), "0.00x"))),
    ];

    private string[] Cost(string binding, string name) =>
    [
        Format(Median(binding, name, result => result.Nanoseconds), "F1"),
        Format(Median(binding, name, result => result.Bytes), "F0"),
    ];

    private string[] MeanRow(string direction, IEnumerable<string> cases) =>
        [$"{direction}, geometric mean", "", "", .. Peers.SelectMany(peer => Mean(peer, cases))];

    private string[] Mean(string peer, IEnumerable<string> cases)
    {
        double[] ratios = [.. cases.Select(name => Ratio(peer, name)).OfType<double>()];
        double? mean = ratios.Length == 0 ? null : Statistics.GeometricMean(ratios);
        return [$"n = {ratios.Length}", "", Format(mean, "0.00x")];
    }

    private double? Ratio(string peer, string name) =>
        Median(peer, name, result => result.Nanoseconds) / Median(Ours, name, result => result.Nanoseconds);

    private double? Median(string binding, string name, Func<Measurement, double?> figure)
    {
        var matches = runs.Where(run => run.Binding == binding && run.Result.Name == name);
        double[] figures = [.. matches.Select(run => figure(run.Result)).OfType<double>()];
        return figures.Length == 0 ? null : Statistics.Median(figures);
    }

    private static string Format(double? value, string format) => value?.ToString(format) ?? "-";

    private static void PrintTable(List<string[]> rows)
    {
        int[] widths = [.. rows[0].Select((_, column) => rows.Max(row => row[column].Length))];
        rows.Insert(1, [.. widths.Select((width, i) => (i == 0 ? "" : ":").PadLeft(width, '-'))]);
        foreach (string[] row in rows)
        {
            var cells = row.Select((cell, i) => i == 0 ? cell.PadRight(widths[i]) : cell.PadLeft(widths[i]));
            Console.WriteLine($"| {string.Join(" | ", cells)} |");
        }
    }
}
