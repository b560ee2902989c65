using System.Text;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace Tidelock.Generator;

/// <summary>
/// Writes what a build with no JIT needs: it reads the marks, closes them over what they mention, writes the
/// code, and drops whatever the compiler would not take.
/// </summary>
[Generator]
public sealed class TidelockGenerator : ISourceGenerator
{
    public void Initialize(GeneratorInitializationContext context) =>
        context.RegisterForSyntaxNotifications(() => new Invocations());

    public void Execute(GeneratorExecutionContext context)
    {
        // Unity runs a generator on assemblies that do not use its package, too.
        if (context.Compilation is not CSharpCompilation compilation
            || compilation.GetTypeByMetadataName("Tidelock.Generated.ExportsAttribute") is not { } runtime
            || SymbolEqualityComparer.Default.Equals(runtime.ContainingAssembly, compilation.Assembly))
            return;

        var report = new Report();
        var manifest = new Manifest(compilation);
        var blackList = new BlackList();
        var plan = new Plan(new Usability(compilation), manifest, blackList, report);
        new MarkReader(compilation, plan, blackList, manifest, report).Read();
        new CallSites(compilation, (Invocations)context.SyntaxReceiver!, plan, report).Read(
            runtime.ContainingAssembly);
        List<ExportedType> types = plan.Close(context.CancellationToken);

        if (types.Count > 0 || manifest.IsNeeded)
        {
            var output = new Output(compilation, (CSharpParseOptions)context.ParseOptions, manifest, report);
            foreach ((string name, string text) in output.Write(types, context.CancellationToken))
                context.AddSource(name, SourceText.From(text, Encoding.UTF8));
        }
        if (report.SkippedList() is string skipped)
            context.AddSource("Skipped.g.cs", SourceText.From(skipped, Encoding.UTF8));
        foreach (Diagnostic diagnostic in report.Diagnostics) context.ReportDiagnostic(diagnostic);
    }
}
