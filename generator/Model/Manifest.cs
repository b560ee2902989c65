namespace Tidelock.Generator;

/// <summary>
/// The text in which each assembly lists what was generated for it. Other assemblies read it so as not
/// to generate the same again, and a linker's roots can be made from it. docs/aot.md has the format.
/// </summary>
internal sealed class Manifest
{
    private const string ListLine = "list";

    // A letter for each Need, in order.
    private const string Letters = "kptabce";

    private readonly Dictionary<string, Need> provided = [];
    private readonly HashSet<string> listsElsewhere = [];
    private readonly SortedSet<string> lists = new(StringComparer.Ordinal);

    public Manifest(Compilation compilation)
    {
        foreach (IAssemblySymbol assembly in compilation.SourceModule.ReferencedAssemblySymbols)
        {
            string space = NamespaceOf(assembly);
            AttributeData? contents = assembly.GetTypeByMetadataName(space + ".Manifest")
                ?.Attribute("Tidelock.Generated.ContentsAttribute");
            if (contents?.ConstructorArguments[0].Value is not string text
                || assembly.GetTypeByMetadataName(space + ".Exports") is not { } exports)
                continue;

            // What has only an extern alias cannot be named.
            if (compilation.GetMetadataReference(assembly)?.Properties.Aliases is { IsEmpty: false } aliases
                && !aliases.Contains("global"))
                continue;
            References.Add(exports);
            foreach (string line in text.Split('\n')) Read(line.Split('\t'));
        }
    }

    /// <summary>The generated classes of referenced assemblies.</summary>
    public List<INamedTypeSymbol> References { get; } = [];

    /// <summary>Whether there is something to pass on, even with no type to export.</summary>
    public bool IsNeeded => References.Count > 0 || lists.Count > 0;

    public static string NamespaceOf(IAssemblySymbol assembly) => "Tidelock.Generated.For_" + string.Concat(
        assembly.Name.Select(c => char.IsLetterOrDigit(c) ? $"{c}" : c == '.' ? "_" : $"_{(int)c:X}"));

    public Need Provided(ExportedType type) =>
        provided.TryGetValue(NameOf(type.Type), out Need needs) ? needs : Need.None;

    public void AddExpanded(string list) => lists.Add(list);

    public bool IsExpanded(string list) => lists.Contains(list) || listsElsewhere.Contains(list);

    public string Write(IEnumerable<ExportedType> types) => string.Concat(
        types.Select(type => $"{LettersOf(type.Needs | Need.Keep)}\t{NameOf(type.Type)}\n")
            .Concat(lists.Select(list => $"{ListLine}\t{list}\n")));

    private static string LettersOf(Need needs) =>
        string.Concat(Letters.Where((_, bit) => needs.HasFlag((Need)(1 << bit))));

    private static string NameOf(ITypeSymbol type) =>
        type.Parts().First(part => part is not IArrayTypeSymbol).ContainingAssembly?.Name
        + "\t" + type.AtRunTime();

    private void Read(string[] fields)
    {
        if (fields.Length == 2 && fields[0] == ListLine) listsElsewhere.Add(fields[1]);
        if (fields.Length != 3) return;
        string name = $"{fields[1]}\t{fields[2]}";
        provided.TryGetValue(name, out Need needs);
        provided[name] = fields[0].Aggregate(
            needs, (all, letter) => all | (Need)(1 << Letters.IndexOf(letter)));
    }
}
