using System.CommandLine;

namespace Tidelock.Tool;

/// <summary>
/// <c>tidelock check</c>: finds what would fail on a shipped build, before a patch goes out.
/// </summary>
internal sealed class CheckCommand : BuildCommand
{
    private readonly Argument<string[]> paths = new("SCRIPTS")
    {
        Description = "Script files, or folders of them.",
        Arity = ArgumentArity.OneOrMore,
    };

    private readonly Option<string[]> manifests = new("--exports")
    {
        Description = "The build's manifest, from `tidelock exports`. May be repeated.",
        HelpName = "FILE",
    };

    private readonly Option<string[]> ignored = new("--ignore")
    {
        Description = "A name to pass over, with all in it, such as CS.UnityEditor. May be repeated.",
        HelpName = "NAME",
    };

    private readonly EngineOption engine = new();

    public CheckCommand() : base("check", "Report syntax errors, and C# names that a build lacks.")
    {
        Add(paths);
        Add(manifests);
        Add(ignored);
        Add(engine);
    }

    protected override int Run(ParseResult parsed, Exports exports)
    {
        foreach (string manifest in parsed.GetValue(manifests) ?? [])
            Manifest.Read(manifest, exports);
        if (!exports.Types.Any())
            throw new UsageException("name the build, with -r or --exports");

        using var compiler = new ScriptCompiler(parsed.GetValue(engine));
        var scripts = parsed.GetRequiredValue(paths).SelectMany(ScriptsAt).DistinctBy(Path.GetFullPath)
            .Select(path => (Path: path, Code: compiler.Compile(path, ScriptFolder.Read(path))))
            .ToList();
        List<Name> allNames = [.. scripts.SelectMany(script => script.Code.Names)];
        var resolver = new NameResolver(exports, compiler, allNames, parsed.GetValue(ignored) ?? []);
        var problems = scripts
            .SelectMany(each => each.Code.Error is { } error ? [error] : Missing(each.Path, each.Code.Names))
            .Distinct()
            .ToList();
        problems.ForEach(Console.WriteLine);

        if (problems.Count > 0 && exports.Find("System.Object") is null)
            Console.Error.WriteLine(
                "tidelock: System.Object is not in the build; name its framework's assemblies too");
        Console.Error.WriteLine($"tidelock: scripts: {scripts.Count}, problems: {problems.Count}");
        return problems.Count == 0 ? 0 : 1;

        IEnumerable<string> Missing(string path, List<Name> names) =>
            from name in names
            let problem = resolver.ProblemWith(name)
            where problem is not null
            orderby name.Line
            select $"{path}:{name.Line}: {problem}";
    }

    private static IEnumerable<string> ScriptsAt(string path) => Directory.Exists(path)
        ? ScriptFolder.Split(path).Scripts.Select(script => Path.Join(path, script))
        : [path];
}
