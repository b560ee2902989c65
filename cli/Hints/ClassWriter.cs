namespace Tidelock.Tool;

/// <summary>Writes a type as two classes: one for its objects, and one for its table in <c>CS</c>.</summary>
internal sealed class ClassWriter
{
    // A class is reopened after this many members, so that a huge one can span files.
    private const int MembersPerBlock = 100;

    private readonly Catalog catalog;
    private readonly LuaTypes types;
    private readonly MemberWriter writer;
    private readonly ILookup<string, ClrMember> extensions;

    public ClassWriter(Catalog catalog)
    {
        (this.catalog, types) = (catalog, new LuaTypes(catalog));
        writer = new MemberWriter(types);
        extensions = catalog.Written.SelectMany(type => type.Members)
            .Where(member => member.IsExtension)
            .ToLookup(Extended, member => member.WithTypes(each => each.Erased()) is var erased
                ? erased with { IsStatic = false, Parameters = erased.Parameters[1..], TypeParameters = [] }
                : member);
    }

    /// <summary>Blocks of Lua, each of which stands alone.</summary>
    public IEnumerable<string> Write(ClrType type)
    {
        ClrMember[] members = [.. type.Members, .. catalog.Inherited(type), .. extensions[type.Name]];
        string name = LuaTypes.ClassOf(type.Name) + LuaTypes.Angled(type.TypeParameters);
        string table = LuaTypes.TableOf(type.Name) + LuaTypes.Angled(type.TypeParameters);
        string summary = MemberWriter.Comment(type.Summary.Text);
        string baseTable = type.Base is { } parent && catalog.IsWritten(parent.Name)
            ? LuaTypes.TableOf(parent.Name)
            : "tidelock.Type";
        string parents = string.Join(", ", Parents(type));
        if (!IsComplete(type))
            baseTable += $", {LuaTypes.Open}";
        if (!IsComplete(type) || members.Any(MemberWriter.IsKeyedByName))
            parents += $", {LuaTypes.Open}";

        return Blocks(
                type, name, members.Where(each => !each.IsStatic && !each.IsConstructor),
                $"{summary}---@class {name}: {parents}\n{Behaviour(type, members)}")
            .Concat(Blocks(
                type, table, members.Where(each => each.IsStatic),
                $"{summary}---@class {table}: {baseTable}\n{Constructors(type, name)}"))
            .Concat(type.IsEnum ? [EnumNames(type)] : []);
    }

    private static string Extended(ClrMember method) => method.Parameters[0].Type.Dereferenced switch
    {
        { Form: TypeForm.Parameter } => TypeUse.Object.Name,
        { Form: TypeForm.Array } => "System.Array",
        var type => type.Name,
    };

    private static string EnumNames(ClrType type) => $"---@alias {LuaTypes.NamesOf(type.Name)} "
        + string.Join('|', type.Members.Select(each => $"\"{each.Name}\"").DefaultIfEmpty("integer")) + "\n";

    // What a base that was not read declares is unknown, so no name may be called a mistake.
    private bool IsComplete(ClrType type) => type.Base is null || catalog.IsWritten(type.Base.Name);

    private IEnumerable<string> Parents(ClrType type) => type.Name == TypeUse.Object.Name
        ? ["userdata"]
        : type.Interfaces.Prepend(type.Base ?? TypeUse.Object)
            .Where(use => catalog.IsWritten(use.Name)).Select(types.Class).DefaultIfEmpty("userdata");

    private string Behaviour(ClrType type, ClrMember[] members)
    {
        string name = LuaTypes.ClassOf(type.Name);
        string[] operators =
            type.IsEnum ? ["band", "bor", "bxor", "bnot"] : type.IsDelegate ? ["add", "sub"] : [];
        return string.Concat(members.Select(member => writer.Special(member, type)).Distinct()
            .Concat(operators.Select(each => $"---@operator {each}: {name}\n"))
            .Concat(members.Where(member => type.IsDelegate && member.Name == "Invoke")
                .Select(invoke => invoke.WithTypes(each => each.Erased()))
                .Select(invoke => $"---@overload {types.Callable(invoke)}\n")));
    }

    private string Constructors(ClrType type, string name)
    {
        if (type.IsEnum)
            return $"---@field __CastFrom fun(value: integer|string): {name}\n";
        if (type.IsDelegate)
            return $"---@overload fun(body: function): {name}\n";
        ClrMember[] declared = [.. type.Members.Where(member => member.IsConstructor)];
        string made = LuaTypes.Primitive(type.Name) is { } primitive and not "any" ? primitive : name;
        bool hasDefault = type.IsStruct && !declared.Any(each => each.Parameters.Length == 0);
        return string.Concat(declared.Select(each => types.Callable(each, made))
            .Concat(hasDefault ? [$"fun(): {made}"] : []).Select(each => $"---@overload {each}\n"));
    }

    // The language server fills in type arguments only for @field. Elsewhere an assignment is better: it
    // lets a table that stands for the type leave members out.
    private IEnumerable<string> Blocks(ClrType type, string name, IEnumerable<ClrMember> members, string head)
    {
        var isField =
            members.ToLookup(each => each.Form == MemberForm.Value && type.TypeParameters.Length > 0);
        head += string.Concat(isField[true].Select(writer.Field));
        foreach (ClrMember[] chunk in isField[false].Chunk(MembersPerBlock).DefaultIfEmpty([]))
        {
            string body = string.Concat(chunk.Select(each => "\n" + writer.Write(each)));
            yield return $"do\n{head}local M = {{}}\n{body}end\n";
            head = $"---@class {name}\n";
        }
    }
}
