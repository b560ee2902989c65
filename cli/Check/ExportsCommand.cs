using System.CommandLine;

namespace Tidelock.Tool;

/// <summary><c>tidelock exports</c>: writes a build's manifest, to check later patches against.</summary>
internal sealed class ExportsCommand : BuildCommand
{
    private readonly Option<string> output = new("--output", "-o")
    {
        Description = "The manifest to write.",
        HelpName = "FILE",
        Required = true,
    };

    public ExportsCommand() : base("exports", "Write the manifest of what a build offers to scripts.") =>
        Add(output);

    protected override int Run(ParseResult parsed, Exports exports)
    {
        if (!exports.Types.Any())
            throw new UsageException("name the build's assemblies with -r");
        OutputFile.Write(parsed.GetRequiredValue(output), Manifest.Write(exports));
        return 0;
    }
}
