namespace Tidelock.Generator;

/// <summary>Questions about symbols that Roslyn does not answer directly.</summary>
internal static class Types
{
    public static bool Is(this ITypeSymbol? type, string fullName) =>
        type is INamedTypeSymbol named && fullName.EndsWith(named.MetadataName, StringComparison.Ordinal)
            && named.FullName() == fullName;

    public static bool Same(ISymbol? a, ISymbol? b) => SymbolEqualityComparer.Default.Equals(a, b);

    public static bool IsGenericDefinition(this ITypeSymbol type) =>
        type is INamedTypeSymbol { IsGenericType: true } && Same(type, type.OriginalDefinition);

    public static AttributeData? Attribute(this ISymbol symbol, string fullName) =>
        symbol.GetAttributes().FirstOrDefault(each => each.AttributeClass.Is(fullName));

    /// <summary>Those of the types around it, and then its own.</summary>
    public static IEnumerable<ITypeSymbol> AllTypeArguments(this INamedTypeSymbol type) =>
        (type.ContainingType?.AllTypeArguments() ?? []).Concat(type.TypeArguments);

    /// <summary>The type and its base classes.</summary>
    public static IEnumerable<ITypeSymbol> Lineage(this ITypeSymbol type)
    {
        for (ITypeSymbol? level = type; level != null; level = level.BaseType) yield return level;
    }

    /// <summary>The type and all that it is built from.</summary>
    public static IEnumerable<ITypeSymbol> Parts(this ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => array.ElementType.Parts().Prepend(type),
        INamedTypeSymbol { IsGenericType: true } named =>
            named.AllTypeArguments().SelectMany(Parts).Prepend(type),
        _ => [type],
    };

    /// <summary>How deep its type arguments and element types go.</summary>
    public static int Nesting(this ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => 1 + array.ElementType.Nesting(),
        INamedTypeSymbol { IsGenericType: true } named => 1 + named.AllTypeArguments().Max(Nesting),
        _ => 0,
    };

    /// <summary>Every type in a namespace or type, however deep.</summary>
    public static IEnumerable<INamedTypeSymbol> Descendants(this INamespaceOrTypeSymbol outer)
    {
        IEnumerable<INamespaceOrTypeSymbol> spaces = (outer as INamespaceSymbol)?.GetNamespaceMembers() ?? [];
        return outer.GetTypeMembers().SelectMany(type => type.Descendants().Prepend(type))
            .Concat(spaces.SelectMany(Descendants));
    }

    public static IMethodSymbol FirstDeclaration(this IMethodSymbol method) =>
        method.OverriddenMethod?.FirstDeclaration() ?? method;

    /// <summary>The type as the runtime has it: with no tuple names, and with IntPtr for nint.</summary>
    public static ITypeSymbol Bare(this ITypeSymbol type) => type switch
    {
        INamedTypeSymbol { IsUnboundGenericType: true } => type.OriginalDefinition,
        INamedTypeSymbol named => named.TupleUnderlyingType ?? named.NativeIntegerUnderlyingType ?? named,
        _ => type,
    };

    /// <summary>
    /// Gives a generic definition its arguments, in the order of <see cref="AllTypeArguments"/>.
    /// </summary>
    public static INamedTypeSymbol Close(
        this INamedTypeSymbol definition, IReadOnlyList<ITypeSymbol> arguments)
    {
        int outer = arguments.Count - definition.Arity;
        if (outer > 0)
        {
            definition = definition.ContainingType.Close(arguments.Take(outer).ToList())
                .GetTypeMembers(definition.Name, definition.Arity)[0];
        }
        return definition.Arity == 0 ? definition : definition.Construct(arguments.Skip(outer).ToArray());
    }
}
