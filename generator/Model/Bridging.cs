namespace Tidelock.Generator;

/// <summary>Finds the methods that Lua implements for a delegate or an interface.</summary>
internal static class Bridging
{
    public static bool HasStaticAbstracts(INamedTypeSymbol contract) =>
        contract.AllInterfaces.Prepend(contract).Any(
        each => each.OriginalDefinition.GetMembers().Any(
            member => member is { IsStatic: true, IsAbstract: true }));

    public static ITypeSymbol? TaskResult(ITypeSymbol type) =>
        type.Is("System.Threading.Tasks.Task`1") || type.Is("System.Threading.Tasks.ValueTask`1")
            ? ((INamedTypeSymbol)type).TypeArguments[0]
            : null;

    /// <summary>The methods, properties and events that a class may implement.</summary>
    public static IEnumerable<ISymbol> MembersOf(ITypeSymbol contract) =>
        contract.AllInterfaces.Prepend(contract).SelectMany(each => each.GetMembers()).Where(member =>
            member is IPropertySymbol or IEventSymbol or IMethodSymbol { MethodKind: MethodKind.Ordinary }
            && !member.IsStatic && !member.IsSealed && (member.IsAbstract || member.IsVirtual));

    public static IEnumerable<IMethodSymbol> MethodsOf(ISymbol member) => (member switch
    {
        IPropertySymbol property => new[] { property.GetMethod, property.SetMethod },
        IEventSymbol source => [source.AddMethod, source.RemoveMethod],
        _ => [(IMethodSymbol)member],
    }).OfType<IMethodSymbol>();

    /// <summary>Gives why there can be no bridge, or null.</summary>
    public static string? Fill(ExportedType exported, Usability usability)
    {
        if (exported.Type is INamedTypeSymbol { DelegateInvokeMethod: { } invoke })
        {
            exported.Bridged = [new Signature(invoke)];
            return ProblemOf(exported.Bridged[0], usability);
        }
        if (exported.Type is not INamedTypeSymbol { TypeKind: TypeKind.Interface } contract)
            return "it is neither a delegate nor an interface";
        if (HasStaticAbstracts(contract)) return "it has static abstract members";

        exported.Bridged = [];
        foreach (IMethodSymbol method in MembersOf(contract).SelectMany(MethodsOf))
        {
            var signature = new Signature(method);
            if (ProblemOf(signature, usability) is string problem) exported.Refused[method] = problem;
            else exported.Bridged.Add(signature);
        }
        return null;
    }

    private static string? ProblemOf(Signature method, Usability usability) =>
        ((IMethodSymbol)method.Symbol).RefKind != RefKind.None ? "it returns a reference"
        : method.Parameters.Any(each => each.IsByRef && each.Layout.IsWritableSpan)
        ? "it passes a span by reference"
        : method.Problem(usability);
}
