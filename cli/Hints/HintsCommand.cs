using System.CommandLine;
using System.Reflection.Metadata;
using System.Runtime.InteropServices;

namespace Tidelock.Tool;

/// <summary><c>tidelock hints</c>: writes definitions for lua-language-server.</summary>
internal sealed class HintsCommand : Command
{
    private readonly AssembliesOption references = new();

    private readonly Option<string> output = new("--output", "-o")
    {
        Description = "The folder to write. Files that an earlier run left there are replaced.",
        HelpName = "FOLDER",
        Required = true,
    };

    private readonly Option<bool> framework = new("--framework")
    {
        Description = "Describe all of .NET's base library, and not just what the assemblies mention.",
    };

    private readonly Option<string[]> only = new("--only")
    {
        Description = "Describe just this namespace or type, and what it mentions. May be repeated.",
        HelpName = "NAME",
    };

    public HintsCommand() : base("hints", "Write definitions of C# types for lua-language-server.")
    {
        Add(references);
        Add(output);
        Add(framework);
        Add(only);
        SetAction(Run);
    }

    // The SDK's reference assemblies have documentation beside them, and the runtime's have none.
    private static string FrameworkFolder()
    {
        string runtime = RuntimeEnvironment.GetRuntimeDirectory();
        var packs = new DirectoryInfo(Path.Join(runtime, "../../../packs/Microsoft.NETCore.App.Ref"));
        return (packs.Exists ? packs.GetDirectories() : [])
            .Select(pack => Path.Join(pack.FullName, "ref", $"net{Environment.Version.ToString(2)}"))
            .Where(Directory.Exists).Max(StringComparer.Ordinal) ?? runtime;
    }

    private static bool IsIn(ClrType type, string name) =>
        LuaTypes.TableOf(type.Name.Split('`')[0]) + "." is var path
        && (path.StartsWith($"{name}.", StringComparison.Ordinal)
            || path.StartsWith($"CS.{name}.", StringComparison.Ordinal));

    private void Run(ParseResult parsed)
    {
        string folder = parsed.GetRequiredValue(output);
        if (folder == "")
            throw new UsageException("--output needs a folder's name");
        var catalog = new Catalog();
        var files = new HintFolder(folder);
        try
        {
            List<ClrType> wanted = Read(parsed, catalog);
            foreach (ClrType type in Progress.Over("reading types", wanted))
                catalog.Choose(type);
            Describe(catalog, files);
        }
        catch (BadImageFormatException error)
        {
            throw new UsageException($"an assembly's metadata is damaged: {error.Message}");
        }
        files.Save();
        Console.WriteLine($"{folder}: types: {catalog.Written.Count()}, files: {files.Count}");
    }

    private List<ClrType> Read(ParseResult parsed, Catalog catalog)
    {
        List<ClrType> named = [], background = [], library = [];
        var seen = new HashSet<string>();
        var neighbours = new Queue<string>();
        references.Read(parsed, Into(named));
        while (neighbours.TryDequeue(out string? path))
        {
            if (!seen.Contains(path) && File.Exists(path))
                AssembliesOption.Read(path, Into(background));
        }

        // A build that brings its own base library, as Unity's does, must not get ours mixed in.
        if (catalog.Find(TypeUse.Object.Name) is null || parsed.GetValue(framework))
            AssembliesOption.Read(FrameworkFolder(), Into(library));

        string[] names = parsed.GetValue(only) ?? [];
        if (names.Length == 0)
            return parsed.GetValue(framework) ? [.. named, .. library] : named;
        named.AddRange([.. background, .. library]);
        if (Array.Find(names, name => !named.Exists(type => IsIn(type, name))) is string missing)
            throw new UsageException($"there is no namespace or type '{missing}' in these assemblies");
        return named.FindAll(type => names.Any(name => IsIn(type, name)));

        Action<string, MetadataReader> Into(List<ClrType> types) => (path, metadata) =>
        {
            seen.Add(path = Path.GetFullPath(path));
            types.AddRange(catalog.Read(path, metadata));
            foreach (AssemblyReferenceHandle other in metadata.AssemblyReferences)
            {
                string name = metadata.GetString(metadata.GetAssemblyReference(other).Name);
                neighbours.Enqueue(Path.Join(Path.GetDirectoryName(path), Path.GetFileName(name + ".dll")));
            }
        };
    }

    private static void Describe(Catalog catalog, HintFolder files)
    {
        files.AddResource("tidelock", module: "_");
        files.AddResource("xlua.util", module: "xlua.util");
        files.AddBlocks("namespaces", NamespaceWriter.Write(catalog));

        // Some disks cannot tell apart names that differ only in case.
        var writer = new ClassWriter(catalog);
        var spaces = catalog.Written.GroupBy(type => type.Namespace, StringComparer.OrdinalIgnoreCase);
        foreach (IGrouping<string, ClrType> space in Progress.Over("writing namespaces", spaces.ToList()))
            files.AddBlocks(LuaTypes.TableOf(space.Key), space.SelectMany(writer.Write));
    }
}
