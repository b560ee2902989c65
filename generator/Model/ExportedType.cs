namespace Tidelock.Generator;

/// <summary>What is to be generated for a type.</summary>
[Flags]
internal enum Need
{
    None = 0,

    /// <summary>Its public members survive stripping, and a plain struct can be measured.</summary>
    Keep = 1 << 0,

    /// <summary>All of its members survive, and what their signatures mention is kept.</summary>
    Private = 1 << 1,

    /// <summary>Thunks for its public members.</summary>
    Thunks = 1 << 2,

    /// <summary>Thunks for a collection's indexer and the few members that loops use.</summary>
    Access = 1 << 3,

    /// <summary>Lua can implement it.</summary>
    Bridge = 1 << 4,

    /// <summary>The host's generic code can move it with no boxing.</summary>
    Codec = 1 << 5,

    /// <summary>It can be built from a table and walked with pairs, with no boxing.</summary>
    Elements = 1 << 6,
}

/// <summary>One type's share of the output.</summary>
internal sealed class ExportedType(ITypeSymbol type)
{
    public ITypeSymbol Type => type;

    public string RunTimeName { get; } = type.AtRunTime();

    public Need Needs { get; set; }

    /// <summary>
    /// The mark that asked for a bridge, which is where a failure to make one is a warning.
    /// </summary>
    public Location? BridgeMark { get; set; }

    public List<Signature> Thunks { get; } = [];

    /// <summary>The methods that Lua implements, or null if there is no bridge.</summary>
    public List<Signature>? Bridged { get; set; }

    /// <summary>The methods of a bridged interface that Lua cannot implement, and why.</summary>
    public Dictionary<IMethodSymbol, string> Refused { get; } = new(SymbolEqualityComparer.Default);

    /// <summary>Calls to the host's Roots.</summary>
    public SortedSet<string> Roots { get; } = new(StringComparer.Ordinal);

    public void DropBridge(Report report, string reason)
    {
        Bridged = null;
        Needs &= ~Need.Bridge;
        report.Skip(type, $"Lua cannot implement it: {reason}");
        if (BridgeMark != null) report.Add(Report.NoBridge, BridgeMark, type, reason);
    }
}
