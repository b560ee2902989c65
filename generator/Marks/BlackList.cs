namespace Tidelock.Generator;

/// <summary>The types and members that get no code.</summary>
internal sealed class BlackList
{
    private readonly HashSet<string> types = [];

    // The type, the member and perhaps its parameter types, with spaces between.
    private readonly HashSet<string> members = [];

    public void AddType(ITypeSymbol type) => types.Add(type.Bare().AtRunTime());

    public void AddMember(IEnumerable<string> words) => members.Add(string.Join(" ", words));

    public bool Has(ITypeSymbol type) => IsMarked(type) || (types.Count > 0
        && (types.Contains(type.AtRunTime()) || types.Contains(type.OriginalDefinition.AtRunTime())));

    public bool Has(Signature member)
    {
        ISymbol named = (member.Symbol as IMethodSymbol)?.AssociatedSymbol ?? member.Symbol;
        if (IsMarked(member.Symbol) || IsMarked(named)) return true;
        if (members.Count == 0 || named.ContainingType is not { } owner) return false;

        string parameters = string.Concat(
            member.Parameters.Select(each => $" {each.Layout.Type.AtRunTime()}{(each.IsByRef ? "&" : "")}"));
        return new[] { owner.FullName(), owner.AtRunTime() }.Any(type =>
            members.Contains($"{type} {named.MetadataName}")
                || members.Contains($"{type} {member.Name}{parameters}"));
    }

    private static bool IsMarked(ISymbol symbol) => symbol.Attribute("Tidelock.BlackListAttribute") != null;
}
