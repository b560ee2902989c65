using System.CommandLine;
using System.Text.Json;
using CliWrap;
using CliWrap.Buffered;
using Tidelock.Bench;

var bindings = new OrderedDictionary<string, Func<Binding>>
{
    ["Tidelock"] = () => new TidelockBinding(),
    ["NLua"] = () => new NLuaBinding(),
    ["Lua-CSharp"] = () => new LuaCSharpBinding(),
};

var prefixes = new Argument<string[]>("PREFIX") { Description = "Run only the cases that start with these." };
var runs = new Option<int>("--runs") { Description = "Runs per binding.", DefaultValueFactory = _ => 3 };
var features = new Option<bool>("--features") { Description = "Run the wider set: each feature, and whole frames." };
var only = new Option<string>("--only") { Description = "Run one binding once, and print JSON." };
only.AcceptOnlyFromAmong([.. bindings.Keys]);

var command = new RootCommand("Compares the cost of calls between Lua and C#.") { prefixes, runs, features, only };
command.SetAction(async (ParseResult parsed, CancellationToken cancel) =>
{
    string[] wanted = parsed.GetValue(prefixes) ?? [];
    return parsed.GetValue(only) is string name
        ? Measure(bindings[name](), parsed.GetValue(features), wanted)
        : await Compare(parsed.GetValue(runs), parsed.GetValue(features), wanted, cancel);
});
return await command.Parse(args).InvokeAsync();

static int Measure(Binding binding, bool isWide, string[] wanted)
{
    bool IsWanted(string name) =>
        (wanted.Length == 0 || wanted.Any(name.StartsWith)) && !binding.Unsupported.Any(name.StartsWith);

    IEnumerable<Case> all = isWide ? binding.Features() : binding.FromLua().Concat(binding.ToLua());
    Case[] cases = [.. all.Where(subject => IsWanted(subject.Name) && subject.IsSupported())];
    Measurement[] results = [.. Measurement.TakeAll(cases), .. isWide ? binding.Frames(IsWanted) : []];
    Console.WriteLine(JsonSerializer.Serialize(results));
    return 0;
}

// Bindings take turns, so that drift in the machine's speed reaches all of them. Each run is a process of
// its own, so that none inherits another's heap or JIT profile.
async Task<int> Compare(int runCount, bool isWide, string[] wanted, CancellationToken cancel)
{
    var report = new Report([.. bindings.Keys]);
    for (int run = 1; run <= runCount; run++)
    {
        foreach (string name in bindings.Keys)
        {
            Console.Error.WriteLine($"Run {run} of {runCount}: {name}");
            BufferedCommandResult child = await Cli.Wrap("dotnet")
                .WithArguments([typeof(Binding).Assembly.Location, "--only", name, $"--features={isWide}", .. wanted])
                .ExecuteBufferedAsync(cancel);
            report.Add(name, JsonSerializer.Deserialize<Measurement[]>(child.StandardOutput)!);
            if (report.IsEmpty)
            {
                Console.Error.WriteLine($"No case starts with {string.Join(" or ", wanted)}.");
                return 1;
            }
        }
    }
    report.Print();
    return 0;
}
