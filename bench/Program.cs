using System.CommandLine;
using System.Text.Json;
using CliWrap;
using CliWrap.Buffered;
using Tidelock;
using Tidelock.Bench;

var bindings = new OrderedDictionary<string, Func<Variant, Binding>>
{
    ["Tidelock"] = variant => new TidelockBinding(variant),
    ["NLua"] = _ => new NLuaBinding(),
    ["Lua-CSharp"] = _ => new LuaCSharpBinding(),
};

var prefixes = new Argument<string[]>("PREFIX") { Description = "Run only the cases that start with these." };
var runs = new Option<int>("--runs") { Description = "Runs per binding.", DefaultValueFactory = _ => 3 };
var features = new Option<bool>("--features") { Description = "Run the wider set." };
var dialect = new Option<LuaDialect>("--dialect") { Description = "Tidelock's dialect." };
var engine = new Option<LuaEngine>("--engine") { Description = "Tidelock's engine." };
var code = new Option<CodeMode>("--code") { Description = "Where Tidelock's thunks come from." };
var only = new Option<string>("--only") { Description = "Run one binding once, and print JSON." };
only.AcceptOnlyFromAmong([.. bindings.Keys]);

var command = new RootCommand("Compares the cost of calls between Lua and C#.")
{
    prefixes, runs, features, dialect, engine, code, only,
};
command.Validators.Add(result =>
{
    if (result.GetResult(features) is { Implicit: false } && result.GetResult(dialect) is not null)
        result.AddError("--dialect is for the common cases, so it cannot go with --features.");
});
command.SetAction(async (ParseResult parsed, CancellationToken cancel) =>
{
    string[] wanted = parsed.GetValue(prefixes) ?? [];
    if (parsed.GetValue(only) is not string name) return await Compare(parsed.GetValue(runs), wanted, cancel);

    var variant = new Variant(parsed.GetValue(dialect), parsed.GetValue(engine), parsed.GetValue(code));
    var suite = new Suite(() => bindings[name](variant), wanted);
    Console.WriteLine(JsonSerializer.Serialize(parsed.GetValue(features) ? suite.Wider() : suite.Common()));
    return 0;
});
return await command.Parse(args).InvokeAsync();

// Bindings take turns, so that drift in the machine's speed reaches all of them. Each run is a process of
// its own, so that none inherits another's heap or JIT profile.
async Task<int> Compare(int runCount, string[] wanted, CancellationToken cancel)
{
    var report = new Report([.. bindings.Keys]);
    for (int run = 1; run <= runCount; run++)
    {
        foreach (string name in bindings.Keys)
        {
            Console.Error.WriteLine($"Run {run} of {runCount}: {name}");
            BufferedCommandResult child = await Cli.Wrap("dotnet")
                .WithArguments([typeof(Binding).Assembly.Location, "--only", name, .. args])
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
