using System.Globalization;
using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Generator;

/// <summary>
/// Writes the files, and has the compiler read them. What it rejects, or binds to another overload, is left
/// to reflection and the rest is written again. So the output compiles, whatever C# has gained since.
/// </summary>
internal sealed class Output(
    CSharpCompilation compilation, CSharpParseOptions options, Manifest manifest, Report report)
{
    private const int TypesPerPart = 16;

    private readonly ExportsWriter writer = new(compilation, manifest);

    public IEnumerable<(string Name, string Text)> Write(
        List<ExportedType> types, CancellationToken cancellation)
    {
        List<List<ExportedType>> parts = types.InRunsOf(TypesPerPart).ToList();
        var files = new SourceFile[parts.Count];
        var parallel = new ParallelOptions { CancellationToken = cancellation };

        // Each round drops something from each part that goes on to the next.
        for (int[] open = [.. Enumerable.Range(0, parts.Count)]; open.Length > 0;)
        {
            var trees = new SyntaxTree?[parts.Count];
            Parallel.ForEach(open, parallel, i =>
            {
                files[i] = writer.WritePart(i, parts[i], report);
                trees[i] = CSharpSyntaxTree.ParseText(
                    files[i].ToString(), options, cancellationToken: cancellation);
            });
            CSharpCompilation trial = compilation.AddSyntaxTrees(trees.OfType<SyntaxTree>());
            Parallel.ForEach(open, parallel, i =>
            {
                if (Verify(trial.GetSemanticModel(trees[i]!), files[i], parts[i], cancellation))
                    trees[i] = null;
            });
            open = [.. open.Where(i => trees[i] != null)];
        }
        return files.Select((file, i) => ($"Part{i}.g.cs", file.ToString())).Append(
            ("Exports.g.cs", writer.WriteIndex(parts).ToString()));
    }

    // The two are symbols of different compilations.
    private static bool IsCallOf(ISymbol? bound, IMethodSymbol meant)
    {
        static string? Id(ISymbol? symbol) => symbol?.OriginalDefinition.GetDocumentationCommentId();
        if (bound is IPropertySymbol indexer)
            bound = meant.ReturnsVoid ? indexer.SetMethod : indexer.GetMethod;
        return bound is IMethodSymbol method && Id(method.FirstDeclaration()) == Id(meant.FirstDeclaration());
    }

    private bool Verify(
        SemanticModel model, SourceFile file, List<ExportedType> part, CancellationToken cancellation)
    {
        bool isRight = true;
        foreach (Diagnostic error in model.GetDiagnostics(cancellationToken: cancellation))
        {
            if (error.Severity != DiagnosticSeverity.Error || part.Count == 0) continue;
            isRight = false;
            string reason = $"the compiler says {error.Id}: {error.GetMessage(CultureInfo.InvariantCulture)}";
            if (file.DropOf(error.Location.GetLineSpan().StartLinePosition.Line) is { } drop)
            {
                drop(reason);
                continue;
            }
            part.ForEach(type => report.Add(Report.UnusableMark, null, type.Type, reason));
            part.Clear();
        }

        SyntaxNode root = model.SyntaxTree.GetRoot(cancellation);
        foreach ((Microsoft.CodeAnalysis.Text.TextSpan span, IMethodSymbol method,
            Action<string> drop) in file.Calls)
        {
            if (IsCallOf(model.GetSymbolInfo(
                root.FindNode(span, getInnermostNodeForTie: true), cancellation).Symbol, method)) continue;
            isRight = false;
            drop("C# would call another overload or a built-in operator");
        }
        return isRight;
    }
}
