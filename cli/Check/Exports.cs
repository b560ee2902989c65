namespace Tidelock.Tool;

/// <summary>A type that scripts can name, as reflection spells it: "Ns.Outer+List`1".</summary>
internal sealed class ExportedType(string name)
{
    public const string Constructor = ".ctor";

    public string Name => name;

    public string? Base { get; set; }

    /// <summary>
    /// Its own static members, nested types and constructor, each with whether it is public.
    /// </summary>
    public Dictionary<string, bool> Members { get; } = [];

    public void Add(string member, bool isPublic) =>
        Members[member] = isPublic || Members.GetValueOrDefault(member);
}

/// <summary>All that a build offers to scripts under <c>CS</c>.</summary>
internal sealed class Exports
{
    private readonly Dictionary<string, ExportedType> types = [];

    // What lies directly in each namespace, with no arity. A generic type less its arity is no key.
    private readonly Dictionary<string, HashSet<string>> namespaces = new() { [""] = [] };

    public IEnumerable<ExportedType> Types => types.Values;

    public static string Join(string space, string name) => space.Length == 0 ? name : $"{space}.{name}";

    public ExportedType? Find(string? name) => name is null ? null : types.GetValueOrDefault(name);

    public bool IsNamespace(string name) => namespaces.ContainsKey(name);

    public IEnumerable<string> NamesIn(string space) => namespaces.GetValueOrDefault(space) ?? [];

    /// <summary>Whether the name is that of generic types, less their arity.</summary>
    public bool IsGeneric(string name) =>
        Enumerable.Range(1, 17).Any(arity => types.ContainsKey($"{name}`{arity}"));

    /// <summary>Several assemblies may each have a type of one name; it gets the members of all.</summary>
    public ExportedType Add(string name)
    {
        if (types.TryGetValue(name, out ExportedType? known))
            return known;
        string space = "";
        foreach (string part in name.Split('+', '`')[0].Split('.'))
        {
            namespaces.TryAdd(space, []);
            namespaces[space].Add(part);
            space = Join(space, part);
        }
        return types[name] = new(name);
    }

    /// <summary>The type and those of its bases that the build has, the most derived first.</summary>
    public List<ExportedType> Hierarchy(ExportedType type)
    {
        List<ExportedType> levels = [];
        for (var level = type; level is not null && !levels.Contains(level); level = Find(level.Base))
            levels.Add(level);
        return levels;
    }
}
