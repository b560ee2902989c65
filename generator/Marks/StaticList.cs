using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Tidelock.Generator;

/// <summary>Reads a field or property that is a plain list of typeof expressions and strings.</summary>
internal static class StaticList
{
    /// <summary>
    /// For each element, the types and strings in it, however they nest. Null if only running it can tell.
    /// </summary>
    public static List<List<object>>? Read(ISymbol list, Compilation compilation)
    {
        SyntaxNode? value = list.DeclaringSyntaxReferences.Select(
            each => ValueOf(each.GetSyntax())).FirstOrDefault();
        if (value == null || IsChangedLater(list) || ElementsOf(value) is not { } elements) return null;

        SemanticModel model = compilation.GetSemanticModel(value.SyntaxTree);
        var rows = new List<List<object>>();
        foreach (SyntaxNode element in elements)
        {
            rows.Add([]);
            if (!Flatten(element, model, rows[rows.Count - 1])) return null;
        }
        return rows;
    }

    private static SyntaxNode? ValueOf(SyntaxNode declaration) => declaration switch
    {
        VariableDeclaratorSyntax field => field.Initializer?.Value,
        PropertyDeclarationSyntax property =>
            property.Initializer?.Value ?? property.ExpressionBody?.Expression
            ?? property.AccessorList?.Accessors.Where(each => each.IsKind(SyntaxKind.GetAccessorDeclaration))
                .Select(ValueOf).FirstOrDefault(),
        AccessorDeclarationSyntax getter => getter.ExpressionBody?.Expression ?? (SyntaxNode?)getter.Body,
        _ => null,
    };

    private static bool IsChangedLater(ISymbol list) => list.ContainingType.StaticConstructors
        .SelectMany(constructor => constructor.DeclaringSyntaxReferences)
        .SelectMany(each => (each.GetSyntax() as ConstructorDeclarationSyntax)?.DescendantTokens() ?? [])
        .Any(token => token.ValueText == list.Name);

    private static IEnumerable<SyntaxNode>? ElementsOf(SyntaxNode? node) => node switch
    {
        InitializerExpressionSyntax initializer => initializer.Expressions,
        BaseObjectCreationExpressionSyntax { ArgumentList: null or { Arguments.Count: 0 } } creation =>
            ElementsOf(creation.Initializer) ?? [],
        ArrayCreationExpressionSyntax array => ElementsOf(array.Initializer) ?? [],
        ImplicitArrayCreationExpressionSyntax array => ElementsOf(array.Initializer),
        AssignmentExpressionSyntax { Left: ImplicitElementAccessSyntax key } entry =>
            key.ArgumentList.Arguments.Select(each => each.Expression).Append(entry.Right),
        BlockSyntax { Statements.Count: 1 } block when block.Statements[0] is ReturnStatementSyntax only =>
            ElementsOf(only.Expression),
        BlockSyntax block when block.Statements.All(each => each.IsKind(SyntaxKind.YieldReturnStatement)) =>
            block.Statements.Select(each => ((YieldStatementSyntax)each).Expression!),

        // Newer than the Roslyn that this is built against.
        _ when node?.GetType().Name is "CollectionExpressionSyntax" or "ExpressionElementSyntax" =>
            node.ChildNodes(),
        _ => null,
    };

    private static bool Flatten(SyntaxNode node, SemanticModel model, List<object> row)
    {
        if (ElementsOf(node) is { } elements) return elements.All(each => Flatten(each, model, row));
        object? value = node is TypeOfExpressionSyntax typeOf
            ? model.GetTypeInfo(typeOf.Type).Type
            : model.GetConstantValue(node).Value as string;
        if (value != null) row.Add(value);
        return value != null;
    }
}
