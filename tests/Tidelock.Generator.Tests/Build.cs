using System.Collections.Immutable;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Generator.Tests;

/// <summary>
/// One assembly, compiled with the generator. Making it checks that there is no error or warning. Scripts
/// run in strict mode, so whatever works here came from generated code or its roots.
/// </summary>
internal sealed class Build
{
    private static readonly MetadataReference[] Platform =
    [
        MetadataReference.CreateFromFile(
            Path.Combine(AppContext.BaseDirectory, "reference", "netstandard.dll")),
        MetadataReference.CreateFromFile(typeof(LuaEnv).Assembly.Location),
    ];

    private static int count;

    private readonly string name = $"Game{Interlocked.Increment(ref count)}";
    private readonly Build[] references;
    private readonly Dictionary<string, string> files;
    private readonly byte[] image;
    private bool isLoaded;

    static Build() => LuaCode.Mode = CodeMode.Strict;

    /// <summary>
    /// The source goes in a namespace of its own, which is `Here` in marks and `G` in scripts.
    /// </summary>
    public Build(
        string source, string marks = "", Build[]? references = null, string[]? defines = null,
        LanguageVersion language = LanguageVersion.CSharp9, bool allowsUnsafe = false)
    {
        this.references = references ?? [];
        string text = "using System; using System.Collections.Generic; using System.Linq; using Tidelock;"
            + string.Concat(this.references.Append(this).Select(each => $"using {each.name};"))
            + $"{marks.Replace("Here", name)} namespace {name} {{ class Anchor {{ }}\n{source}\n}}";
        var options = new CSharpParseOptions(language, preprocessorSymbols: defines);
        var compilation = CSharpCompilation.Create(
            name, [CSharpSyntaxTree.ParseText(text, options)],
            Platform.Concat(this.references.Select(each => MetadataReference.CreateFromImage(each.image))),
            new CSharpCompilationOptions(
                OutputKind.DynamicallyLinkedLibrary, checkOverflow: true, allowUnsafe: allowsUnsafe));

        GeneratorDriver driver = CSharpGeneratorDriver.Create(
            [new TidelockGenerator()], parseOptions: options)
            .RunGeneratorsAndUpdateCompilation(
                compilation, out Compilation whole, out ImmutableArray<Diagnostic> reported);
        GeneratorRunResult result = driver.GetRunResult().Results[0];
        Assert.Null(result.Exception);
        Diagnostics = reported;
        files = result.GeneratedSources.ToDictionary(
            each => each.HintName, each => each.SourceText.ToString());

        using var bytes = new MemoryStream();
        Assert.DoesNotContain(
            whole.Emit(bytes).Diagnostics, each => each.Severity >= DiagnosticSeverity.Warning);
        image = bytes.ToArray();
    }

    public IReadOnlyList<Diagnostic> Diagnostics { get; }

    public IEnumerable<string> Warnings =>
        Diagnostics.Where(each => each.Severity == DiagnosticSeverity.Warning).Select(each => each.Id);

    public string Skipped => files.GetValueOrDefault("Skipped.g.cs", "").Replace(name + ".", "");

    public string Code =>
        string.Concat(files.Where(file => file.Key != "Skipped.g.cs").Select(file => file.Value));

    public string Name => name;

    /// <summary>Gives the script's results as text, with spaces between.</summary>
    public string Run(string script)
    {
        Load();
        using var env = new LuaEnv();
        env.Global.Set("luaenv", env);
        return string.Join(
            " ", env.DoString($"G = CS.{name} {script}").Select(each => each?.ToString() ?? "nil"));
    }

    public string Fail(string script) => Assert.Throws<LuaException>(() => Run(script)).Message;

    private void Load()
    {
        Array.ForEach(references, each => each.Load());
        if (!isLoaded) AssemblyLoadContext.Default.LoadFromStream(new MemoryStream(image));
        isLoaded = true;
    }
}
