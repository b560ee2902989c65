using System.CommandLine;
using System.Reflection;

namespace Tidelock.Tool;

/// <summary>
/// <c>tidelock expand</c>: runs marked lists, and writes what they hold for the source generator.
/// </summary>
internal sealed class ExpandCommand : Command
{
    private readonly Option<string[]> references = new("--reference", "-r")
    {
        Description = "An assembly that has marked lists, or whose types they search. May be repeated.",
        HelpName = "ASSEMBLY.dll",
        Required = true,
    };

    private readonly Option<string> output = new("--output", "-o")
    {
        Description = "The C# file to write. Add it to the project whose code is to be generated.",
        HelpName = "FILE.cs",
        Required = true,
    };

    public ExpandCommand() : base("expand", "Write out the marked lists that are computed at run time.")
    {
        Add(references);
        Add(output);
        SetAction(Run);
    }

    private void Run(ParseResult parsed)
    {
        var lists = new MarkedLists(
            [.. parsed.GetRequiredValue(references).Select(
                each => InputFile.Open("assembly", each, Assembly.LoadFrom))]);
        string path = parsed.GetRequiredValue(output), source = lists.Expand();
        try
        {
            if (File.Exists(path)
                && File.ReadLines(path).FirstOrDefault() is not (null or MarkedLists.Header))
                throw new UsageException($"will not replace '{path}', which `tidelock expand` did not write");
            File.WriteAllText(path, source);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException
            or ArgumentException)
        {
            throw new UsageException($"cannot write '{path}': {error.Message}");
        }
    }
}
