using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Generator;

/// <summary>Says why generated code cannot name a type, or gives null if it can.</summary>
internal sealed class Usability(Compilation compilation)
{
    // A generic type may mention ever larger forms of itself.
    private const int MaxParts = 24;

    private readonly Dictionary<ITypeSymbol, string?> known = new(SymbolEqualityComparer.Default);

    public Compilation Compilation => compilation;

    public bool AllowsPointers => compilation.Options is CSharpCompilationOptions { AllowUnsafe: true };

    public static bool IsRemoved(ISymbol symbol) =>
        symbol.Attribute("System.ObsoleteAttribute")?.ConstructorArguments is { Length: 2 } arguments
            && arguments[1].Value is true;

    /// <summary>For typeof, which also takes a generic definition.</summary>
    public string? OfName(ITypeSymbol type) => type.IsGenericDefinition() ? OfPart(type) : OfClosed(type);

    /// <summary>For a value in a frame.</summary>
    public string? OfValue(ITypeSymbol type)
    {
        if (type is IPointerTypeSymbol pointer)
            return AllowsPointers ? OfValue(pointer.PointedAtType) : $"{type} needs AllowUnsafeBlocks";
        ITypeSymbol? refStruct = type.Parts().Skip(Layout.IsSpan(type) ? 1 : 0).FirstOrDefault(
            part => part.IsRefLikeType);
        return OfClosed(type) ?? (refStruct == null ? null : $"{refStruct} is a ref struct");
    }

    private string? OfClosed(ITypeSymbol type)
    {
        if (known.TryGetValue(type, out string? problem)) return problem;
        List<ITypeSymbol> parts = type.Parts().Take(MaxParts + 1).ToList();
        return known[type] = parts.Count > MaxParts
            ? $"a type is built from more than {MaxParts} others"
            : parts.Select(OfPart).FirstOrDefault(each => each != null);
    }

    private string? OfPart(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol or IDynamicTypeSymbol => null,
        ITypeParameterSymbol => $"{type} is a type parameter",
        IErrorTypeSymbol => $"{type} is not defined yet, or its assembly is not referenced",
        { IsAnonymousType: true } => "an anonymous type has no name",
        not INamedTypeSymbol => $"{type} is a function pointer, or a pointer inside another type",
        _ when type.MetadataName.StartsWith("<", StringComparison.Ordinal) => $"{type} is local to a file",
        _ when !compilation.IsSymbolAccessibleWithin(type.OriginalDefinition, compilation.Assembly) =>
            $"{type} is not accessible",
        _ when IsRemoved(type) => $"{type} is obsolete as an error",
        _ => type.ContainingType is { } outer ? OfPart(outer) : null,
    };
}
