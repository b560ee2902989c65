namespace Tidelock.Tool;

/// <summary>Looks up scripts' names in a build, as <c>CS</c> would on the device.</summary>
internal sealed class NameResolver
{
    private readonly Exports exports;
    private readonly ScriptCompiler compiler;
    private readonly string[] ignored;
    private readonly bool seesPrivate;
    private readonly Dictionary<Name, Meaning> meanings = new(ReferenceEqualityComparer.Instance);

    // All that is assigned to each global, which may make it an alias: `Vector3 = CS.UnityEngine.Vector3`.
    private readonly ILookup<string, Name?> globals;
    private readonly Dictionary<string, Meaning> aliases = [];

    public NameResolver(Exports exports, ScriptCompiler compiler, List<Name> names, string[] ignored)
    {
        (this.exports, this.compiler, this.ignored) = (exports, compiler, ignored);
        globals = names.Where(name => name is { Use: NameUse.Write, Holder: null })
            .ToLookup(name => name.Text, name => name.Value);
        seesPrivate = names.Any(
            name => name is { Text: "private_accessible", Holder.Text: "xlua" or "util" });
    }

    /// <summary>Null if the name is there, is not about C#, or follows from an earlier problem.</summary>
    public string? ProblemWith(Name name) => Resolve(name, depth: 0).Problem;

    private Meaning Resolve(Name name, int depth)
    {
        // Aliases may go in a circle.
        if (meanings.TryGetValue(name, out Meaning known) || depth > 200)
            return known;
        meanings[name] = default;
        return meanings[name] =
            name.Holder is null ? Global(name, depth) : Step(Resolve(name.Holder, depth + 1), name);
    }

    private Meaning Global(Name name, int depth)
    {
        if (name.Text == "CS")
            return new("CS", Space: "");
        if (aliases.TryGetValue(name.Text, out Meaning known))
            return known;
        var values = globals[name.Text].Select(value => value is null ? default : Resolve(value, depth + 1));
        return aliases[name.Text] = values.Distinct().ToList() is [{ Problem: null } only] ? only : default;
    }

    private Meaning Step(Meaning holder, Name name)
    {
        if (holder.Path is null)
            return default;
        string path = name.Use == NameUse.Call ? holder.Path : $"{holder.Path}.{name.Text}";
        if (ignored.Contains(path) || ignored.Contains(path["CS".Length..].TrimStart('.')))
            return default;
        Meaning meaning = (name.Use, holder.Type) switch
        {
            (NameUse.Call, _) => new(Problem: ProblemWithCall(holder)),
            (_, ExportedType type) => InType(type, name, holder.Path),
            _ => InNamespace(holder.Space!, name.Text, path),
        };
        return meaning.Type is null && meaning.Space is null ? meaning : meaning with { Path = path };
    }

    private Meaning InNamespace(string space, string text, string path)
    {
        // Scripts name the library's own types in xLua's namespace.
        string name = Exports.Join(space, text);
        if (name == "XLua" && !exports.IsNamespace(name))
            name = nameof(Tidelock);
        if (exports.Find(name) is ExportedType type)
            return new(Type: type);
        if (exports.IsNamespace(name) || exports.IsGeneric(name))
            return new(Space: name);

        // xLua's own field, and a pointer, an array or a generic instance as reflection spells it.
        if (text == ".fqn" || text.Contains('[') || text.EndsWith('*'))
            return default;
        string advice = compiler.Suggest(text, exports.NamesIn(space));
        return new(Problem: $"the build has no type or namespace {path}{advice}");
    }

    private Meaning InType(ExportedType type, Name name, string path)
    {
        // A name may select one overload, or start with an ampersand.
        string member = name.Text.Split('(', '<')[0].TrimStart('&');
        if (member is "UnderlyingSystemType" or nameof(Equals) or nameof(ReferenceEquals)
            || (member == "__CastFrom" && type.Base == "System.Enum"))
            return default;

        List<ExportedType> levels = exports.Hierarchy(type);
        if (levels.Find(level => Has(level, member)) is ExportedType owner)
        {
            (string wanted, string other) = name.Use == NameUse.Write ? ("set", "get") : ("get", "set");
            return owner.Members.ContainsKey($"{other}_{member}") && !Has(owner, $"{wanted}_{member}")
                ? new(Problem: $"in the build, {path}.{member} has no public {wanted}ter")
                : new(Type: exports.Find($"{owner.Name}+{member}"));
        }
        if (levels.Exists(level => level.Members.ContainsKey(member)))
            return new(Problem: $"in the build, {path}.{member} is not public");
        var others = levels.SelectMany(level => level.Members.Keys.Where(each => Has(level, each)));
        string advice = compiler.Suggest(member, others);
        if (advice == "" && levels[^1].Base is string missing && !missing.StartsWith("System."))
            advice = $"; its base {missing} is missing";
        return new(Problem: $"in the build, {path} has no static member '{member}'{advice}");
    }

    private string? ProblemWithCall(Meaning callee)
    {
        if (exports.IsGeneric(callee.Type?.Name ?? callee.Space!))
            return null;
        if (callee.Type is not ExportedType type)
            return $"{callee.Path} is a namespace, and cannot be called";
        bool needsNone = type.Name.Contains('`')
            || type.Base is "System.ValueType" or "System.Enum" or "System.MulticastDelegate";
        return needsNone || Has(type, ExportedType.Constructor)
            ? null
            : $"in the build, {callee.Path} has no public constructor";
    }

    private bool Has(ExportedType type, string member) =>
        type.Members.TryGetValue(member, out bool isPublic) && (isPublic || seesPrivate);

    /// <summary>
    /// A namespace or a type, with its path from CS; or a problem; or by default anything else.
    /// </summary>
    private readonly record struct Meaning(
        string? Path = null, string? Space = null, ExportedType? Type = null, string? Problem = null);
}
