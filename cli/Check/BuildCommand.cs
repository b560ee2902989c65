using System.CommandLine;

namespace Tidelock.Tool;

/// <summary>A verb about a shipped build. It owns the option that names the build's assemblies.</summary>
internal abstract class BuildCommand : Command
{
    private readonly AssembliesOption references = new();

    protected BuildCommand(string name, string description) : base(name, description)
    {
        Add(references);
        SetAction(parsed => Run(parsed, ReadAssemblies(parsed)));
    }

    /// <summary>Returns the exit code.</summary>
    protected abstract int Run(ParseResult parsed, Exports exports);

    private Exports ReadAssemblies(ParseResult parsed)
    {
        var exports = new Exports();
        references.Read(parsed, (_, metadata) => new AssemblyReader(metadata, exports).Read());
        return exports;
    }
}
