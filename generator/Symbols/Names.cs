using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Generator;

/// <summary>Spells types for the compiler and for the runtime.</summary>
internal static class Names
{
    public static string Escaped(string identifier) =>
        SyntaxFacts.GetKeywordKind(identifier) == SyntaxKind.None ? identifier : "@" + identifier;

    /// <summary>
    /// In C#, with no tuple syntax, nullable mark or `dynamic`, which some places do not allow.
    /// </summary>
    public static string InCode(this ITypeSymbol type)
    {
        switch (type)
        {
            case IDynamicTypeSymbol:
                return "object";
            case IPointerTypeSymbol pointer:
                return pointer.PointedAtType.InCode() + "*";
            case IArrayTypeSymbol:
                // C# writes the outermost rank first.
                string ranks = "";
                for (; type is IArrayTypeSymbol array; type = array.ElementType) ranks += Rank(array);
                return type.InCode() + ranks;
            case INamedTypeSymbol named when !HasKeyword(named.SpecialType):
                string outer = named.ContainingType is { } parent ? parent.InCode() + "."
                    : "global::" + Prefix(named.ContainingNamespace, Escaped);
                return outer + Escaped(named.Name) + (named.Arity == 0 ? "" : $"<{Arguments(named)}>");
            default:
                return type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
        }
    }

    /// <summary>For typeof, where a generic definition has no arguments.</summary>
    public static string InTypeOf(this ITypeSymbol type) =>
        type is INamedTypeSymbol named && named.IsGenericDefinition()
            ? named.ConstructUnboundGenericType().InCode()
            : type.InCode();

    /// <summary>As System.Type's ToString gives it.</summary>
    public static string AtRunTime(this ITypeSymbol type) => type switch
    {
        IDynamicTypeSymbol => "System.Object",
        IPointerTypeSymbol pointer => pointer.PointedAtType.AtRunTime() + "*",
        IArrayTypeSymbol array => array.ElementType.AtRunTime() + Rank(array),
        INamedTypeSymbol { IsGenericType: true } generic =>
            $"{generic.FullName()}[{string.Join(",", generic.AllTypeArguments().Select(AtRunTime))}]",
        INamedTypeSymbol named => named.FullName(),
        _ => type.Name,
    };

    /// <summary>As metadata names its definition.</summary>
    public static string FullName(this INamedTypeSymbol type) => type.ContainingType is { } outer
        ? $"{outer.FullName()}+{type.MetadataName}"
        : Prefix(type.ContainingNamespace, name => name) + type.MetadataName;

    private static bool HasKeyword(SpecialType type) =>
        type is SpecialType.System_Object or (>= SpecialType.System_Void and <= SpecialType.System_String);

    private static string Arguments(INamedTypeSymbol type) => type.IsUnboundGenericType
        ? new string(',', type.Arity - 1)
        : string.Join(", ", type.TypeArguments.Select(InCode));

    private static string Rank(IArrayTypeSymbol array) => $"[{new string(',', array.Rank - 1)}]";

    private static string Prefix(INamespaceSymbol? space, Func<string, string> spell) =>
        space is { IsGlobalNamespace: false }
            ? $"{Prefix(space.ContainingNamespace, spell)}{spell(space.Name)}."
            : "";
}
