using System.Reflection;
using System.Reflection.Metadata;

namespace Tidelock.Tool;

/// <summary>All the types that were read, and which of them get definitions.</summary>
internal sealed class Catalog
{
    private const int MaxDepth = 64;

    private readonly Dictionary<string, ClrType> known = [];
    private readonly Dictionary<string, ClrType> written = [];
    private readonly HashSet<string> hidden = [];

    public IEnumerable<ClrType> Written => written.Values.OrderBy(type => type.Name, StringComparer.Ordinal);

    public IEnumerable<ClrType> LeftOut => known.Values.Where(type => !written.ContainsKey(type.Name));

    public ClrType? Find(string name) => known.GetValueOrDefault(name);

    public bool IsWritten(string name) => written.ContainsKey(name);

    /// <summary>Reads the types that <c>CS</c> can name, and returns them.</summary>
    public List<ClrType> Read(string path, MetadataReader metadata)
    {
        var docs = new XmlDocs(path);
        bool isLibrary = metadata.IsLibrary();
        var types = new List<ClrType>();
        foreach (TypeDefinitionHandle handle in metadata.TypeDefinitions)
        {
            TypeDefinition definition = metadata.GetTypeDefinition(handle);
            string name = metadata.NameOf(handle)!;
            TypeAttributes access = definition.Attributes & TypeAttributes.VisibilityMask;
            bool isReachable = access == TypeAttributes.Public
                || (access == TypeAttributes.NotPublic && !isLibrary && !IsSystem(name))
                || (access == TypeAttributes.NestedPublic
                    && known.ContainsKey(name[..name.LastIndexOf('+')]));
            if (!isReachable || !name.Split('.', '+').All(IsTypeName))
                continue;

            // Several assemblies may each have an internal copy of a type that one makes public.
            if (!known.ContainsKey(name) || (access == TypeAttributes.Public && hidden.Remove(name)))
            {
                types.Add(known[name] = new ClrType(metadata, definition, name, docs));
                if (access == TypeAttributes.NotPublic)
                    hidden.Add(name);
            }
        }
        return types;
    }

    /// <summary>Has a type written, with those that it mentions but not what they mention.</summary>
    public void Choose(ClrType type)
    {
        Include(type.Name);
        foreach (ClrMember member in type.Members.Concat(Inherited(type)))
        {
            foreach (TypeUse use in member.Mentions)
                Include(use.Form == TypeForm.Array ? "System.Array" : use.Name);
        }
    }

    /// <summary>
    /// What a class must repeat from its bases: the language server lets one overload hide all others, and
    /// does not fill in the arguments of a generic base.
    /// </summary>
    public IEnumerable<ClrMember> Inherited(ClrType type)
    {
        var overloaded = type.Members.Where(each => each.Form == MemberForm.Method)
            .Select(each => each.Name).ToHashSet();
        var seen = type.Members.Select(each => each.Signature).ToHashSet();
        return
            from use in type.IsInterface ? type.Interfaces : Bases(type)
            from member in Find(use.Name)?.Members ?? []
            where !member.IsConstructor
                && (use.Arguments.Length > 0 || member.IsOperator || member.IsIndexer
                    || overloaded.Contains(member.Name))
            let closed = member.WithTypes(each => each.Within(use))
            where seen.Add(closed.Signature)
            select closed;
    }

    private static bool IsTypeName(string name) => name.Split('`') is var parts
        && LuaText.IsWord(parts[0]) && parts.Skip(1).All(arity => arity.All(char.IsAsciiDigit));

    // Compilers copy attributes into each assembly under these names.
    private static bool IsSystem(string name) => name.Split('.')[0] is "System" or "Microsoft";

    private IEnumerable<TypeUse> Bases(ClrType type)
    {
        TypeUse? use = type.Base;
        for (int depth = 0; use is not null && depth < MaxDepth; depth++)
        {
            yield return use;
            use = Find(use.Name)?.Base?.Within(use);
        }
    }

    private void Include(string first)
    {
        var pending = new Stack<string>([first]);
        while (pending.TryPop(out string? name))
        {
            if (Find(name) is not ClrType type || !written.TryAdd(name, type))
                continue;
            pending.Push(name[..Math.Max(name.LastIndexOf('+'), 0)]);
            foreach (TypeUse use in type.Interfaces.Append(type.Base ?? TypeUse.Object))
                pending.Push(use.Name);
        }
    }
}
