using System.CommandLine;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

namespace Tidelock.Tool;

/// <summary>
/// <c>-r</c>, for the verbs that read metadata and load nothing. So an assembly may be stripped, be built
/// for any runtime, and lack what it refers to.
/// </summary>
internal sealed class AssembliesOption : Option<string[]>
{
    // A reader points into its image, and may be used for as long as the verb runs.
    private static readonly List<PEReader> Images = [];

    public AssembliesOption() : base("--reference", "-r")
    {
        Description = "An assembly of the build, or a folder of them. May be repeated.";
        HelpName = "ASSEMBLY.dll|FOLDER";
    }

    public static void Read(string path, Action<string, MetadataReader> visit)
    {
        var anyCase = new EnumerationOptions { MatchCasing = MatchCasing.CaseInsensitive };
        string[] files = Directory.Exists(path) ? Directory.GetFiles(path, "*.dll", anyCase) : [path];
        Array.Sort(files, StringComparer.Ordinal);
        IEnumerable<string> counted = Progress.Over("reading assemblies", files);
        if (counted.Count(file => InputFile.Open("assembly", file, Visit)) == 0)
            throw new UsageException($"there is no .NET assembly in '{path}'");

        // False for a native library.
        bool Visit(string file)
        {
            var image = new PEReader(File.OpenRead(file), PEStreamOptions.PrefetchMetadata);
            if (!image.HasMetadata)
                return false;
            Images.Add(image);
            visit(file, image.GetMetadataReader());
            return true;
        }
    }

    public void Read(ParseResult parsed, Action<string, MetadataReader> visit)
    {
        foreach (string path in parsed.GetValue(this) ?? [])
            Read(path, visit);
    }
}
