using System.CommandLine;

namespace Tidelock.Tool;

/// <summary>A verb about a shipped build. It owns the option that names the build's assemblies.</summary>
internal abstract class BuildCommand : Command
{
    private readonly Option<string[]> references = new("--reference", "-r")
    {
        Description = "An assembly of the build, or a folder of them. May be repeated.",
        HelpName = "ASSEMBLY.dll|FOLDER",
    };

    protected BuildCommand(string name, string description) : base(name, description)
    {
        Add(references);
        SetAction(parsed => Run(parsed, ReadAssemblies(parsed)));
    }

    /// <summary>Returns the exit code.</summary>
    protected abstract int Run(ParseResult parsed, Exports exports);

    private static bool Read(string path, Exports exports) =>
        InputFile.Open("assembly", path, file => AssemblyReader.Read(file, exports));

    private Exports ReadAssemblies(ParseResult parsed)
    {
        var exports = new Exports();
        var anyCase = new EnumerationOptions { MatchCasing = MatchCasing.CaseInsensitive };
        foreach (string path in parsed.GetValue(references) ?? [])
        {
            string[] files = Directory.Exists(path) ? Directory.GetFiles(path, "*.dll", anyCase) : [path];
            if (files.Order(StringComparer.Ordinal).Count(file => Read(file, exports)) == 0)
                throw new UsageException($"there is no .NET assembly in '{path}'");
        }
        return exports;
    }
}
