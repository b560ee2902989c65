using Microsoft.CodeAnalysis.CSharp;
using Tidelock.Generated;

namespace Tidelock.Generator;

/// <summary>
/// Writes an assembly's Exports class: the index of its parts, and the frame of each part's file.
/// </summary>
internal sealed class ExportsWriter(CSharpCompilation compilation, Manifest manifest)
{
    private const string Suppression =
        "System.Diagnostics.CodeAnalysis.UnconditionalSuppressMessageAttribute";

    // What keeping or calling a library's own reflection would otherwise say. No script need use it.
    private static readonly int[] TrimWarnings =
        [2026, 2032, 2055, 2057, 2058, 2059, 2060, 2062, 2065, 2067, 2070, 2072, 2075, 2091, 2096, 2110, 2111,
            3000, 3001, 3002, 3050];

    private readonly string space = Manifest.NamespaceOf(compilation.Assembly);

    public SourceFile WritePart(int index, List<ExportedType> types, Report report)
    {
        var file = new SourceFile();
        file.Open($"namespace {space}");
        file.Line("using static global::Tidelock.Generated.Frames;");
        file.Open(compilation.Options.AllowUnsafe ? "unsafe partial class Exports" : "partial class Exports");
        new PartWriter(file, types, report).Write($"Part{index}");
        file.Close(2);
        return file;
    }

    public SourceFile WriteIndex(IReadOnlyList<List<ExportedType>> parts)
    {
        var file = new SourceFile();
        file.Line($"[assembly: global::{space}.Exports]");
        if (Has("UnityEngine.Scripting.AlwaysLinkAssemblyAttribute")
            && compilation.Assembly.Attribute("UnityEngine.Scripting.AlwaysLinkAssemblyAttribute") == null)
            file.Line("[assembly: global::UnityEngine.Scripting.AlwaysLinkAssembly]");

        file.Open($"namespace {space}");
        file.Line($"[Contents({Literals.Of(manifest.Write(parts.SelectMany(part => part)))})]");
        file.Line("internal static class Manifest { }");
        file.Line("[Preserve, global::System.ComponentModel.EditorBrowsable("
            + "global::System.ComponentModel.EditorBrowsableState.Never)]");
        foreach (int number in TrimWarnings)
            file.Line($"[global::{Suppression}(\"Trimming\", \"IL{number}\")]");
        file.Open("public sealed partial class Exports : ExportsAttribute");
        WriteSwitch(file, "string KeysOf",
            parts.Select(part => Literals.OfKeys(part.Select(type => Keys.Of(type.RunTimeName)))));
        WriteSwitch(file, "ExportPart NewPart", parts.Select((_, i) => $"new Part{i}()"));
        string references = string.Join(", ", manifest.References.Select(each => $"new {each.InCode()}()"));
        file.Line($"public override ExportsAttribute[] References() =>");
        file.Line($"    new ExportsAttribute[] {{ {references} }};");
        file.Close(2);

        if (!Has(Suppression)) DeclareSuppression(file);
        return file;
    }

    private static void WriteSwitch(SourceFile file, string method, IEnumerable<string> values)
    {
        file.Open($"public override {method}(int part)");
        file.Open("switch (part)");
        foreach (string line in values.Select((value, i) => $"case {i}: return {value};")) file.Line(line);
        file.Line("default: return null;");
        file.Close(2);
    }

    // .NET Standard lacks it, and trimmers match it by name.
    private static void DeclareSuppression(SourceFile file)
    {
        file.Open("namespace System.Diagnostics.CodeAnalysis");
        file.Line("[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]");
        file.Open("internal sealed class UnconditionalSuppressMessageAttribute : global::System.Attribute");
        file.Line("public UnconditionalSuppressMessageAttribute(string category, string checkId) { }");
        foreach (string name in new[] { "Scope", "Target", "MessageId", "Justification" })
            file.Line($"public string {name} {{ get; set; }}");
        file.Close(2);
    }

    private bool Has(string type) =>
        compilation.SourceModule.ReferencedAssemblySymbols.Select(each => each.GetTypeByMetadataName(type))
            .Count(each =>
                each != null && compilation.IsSymbolAccessibleWithin(each, compilation.Assembly)) == 1
        || compilation.Assembly.GetTypeByMetadataName(type) != null;
}
