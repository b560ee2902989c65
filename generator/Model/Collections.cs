namespace Tidelock.Generator;

/// <summary>
/// Guesses which generic code the host will want for a collection. The host decides, and a wrong guess costs
/// only speed.
/// </summary>
internal static class Collections
{
    private const string Generic = "System.Collections.Generic.";

    /// <summary>The element type, or a dictionary's key and value, or nothing.</summary>
    public static IReadOnlyList<ITypeSymbol> Entry(ITypeSymbol type)
    {
        if (type is IArrayTypeSymbol array) return [array.ElementType];
        if (type is not INamedTypeSymbol named) return [];
        INamedTypeSymbol? Find(string name) =>
            named.AllInterfaces.Prepend(named).FirstOrDefault(each => each.Is(Generic + name));
        return (Find("IDictionary`2") ?? Find("IReadOnlyDictionary`2")
            ?? Find("IEnumerable`1"))?.TypeArguments.ToList() ?? [];
    }

    /// <summary>The definition that a table becomes for one of the framework's interfaces, or null.</summary>
    public static string? ImplementationOf(ITypeSymbol type) =>
        type.TypeKind != TypeKind.Interface
            || !type.AtRunTime().StartsWith("System.Collections.", StringComparison.Ordinal)
            ? null
            : type.Name switch
            {
                "IEnumerable" or "ICollection" or "IList" or "IReadOnlyCollection" or "IReadOnlyList" =>
                    Generic + "List`1",
                "ISet" or "IReadOnlySet" => Generic + "HashSet`1",
                "IDictionary" or "IReadOnlyDictionary" => Generic + "Dictionary`2",
                _ => null,
            };

    public static bool IsAccess(ISymbol member) =>
        member is IMethodSymbol { AssociatedSymbol: IPropertySymbol { IsIndexer: true } }
            or { Name: "get_Count" or "Add" or "TryGetValue" or "ContainsKey" };
}
