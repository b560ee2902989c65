namespace Tidelock.Tool;

/// <summary>Spells C# types in annotations, by the rules of docs/conversions.md.</summary>
internal sealed class LuaTypes(Catalog catalog)
{
    /// <summary>A parent that takes any name. On the class, such a field would hide its members.</summary>
    public const string Open = "tidelock.Open";

    private readonly ILookup<string, TypeUse> implicitSources = catalog.Written
        .SelectMany(type => type.Members)
        .Where(member => member is { Name: "op_Implicit", Parameters.Length: 1, Type.Arguments: [] })
        .ToLookup(member => member.Type.Name, member => member.Parameters[0].Type.Dereferenced.Erased());

    /// <summary>The class of a type's objects.</summary>
    public static string ClassOf(string name) => name.Replace('+', '.').Replace('`', '_');

    /// <summary>The class of the type or namespace itself, as <c>CS</c> gives it.</summary>
    public static string TableOf(string name) => name == "" ? "CS" : $"CS.{ClassOf(name)}";

    public static string NamesOf(string enumeration) => $"{ClassOf(enumeration)}.__name";

    public static string Angled(IEnumerable<string> names) =>
        string.Join(", ", names) is { Length: > 0 } list ? $"<{list}>" : "";

    /// <summary>The Lua type that a C# one becomes, if it does not stay a C# value.</summary>
    public static string? Primitive(string name) => name switch
    {
        "System.Boolean" => "boolean",
        "System.Single" or "System.Double" => "number",
        "System.String" => "string",
        "System.Object" => "any",
        "System.SByte" or "System.Byte" or "System.Int16" or "System.UInt16" or "System.Int32"
            or "System.UInt32" or "System.Int64" or "System.UInt64" or "System.IntPtr" or "System.UIntPtr"
            or "System.Char" => "integer",
        "Tidelock.LuaTable" => "table",
        "Tidelock.LuaFunction" => "function",
        "Tidelock.LuaThread" => "thread",
        _ => null,
    };

    /// <summary>What Lua gets.</summary>
    public string Given(TypeUse use) => use switch
    {
        { Form: TypeForm.Parameter } => use.Name,
        { Form: TypeForm.Reference } => Given(use.Arguments[0]),
        { Form: TypeForm.Pointer } => "userdata",
        { Name: "[]", Arguments: [{ Name: "System.Byte" }] } => "string",
        { Form: TypeForm.Array } => $"tidelock.Array<{Given(use.Arguments[0])}>",
        { Name: "System.Nullable`1", Arguments: [var inner] } => $"{Given(inner)}|nil",
        _ => Primitive(use.Name) ?? (catalog.IsWritten(use.Name) ? Class(use) : "any"),
    };

    public string Class(TypeUse use) => ClassOf(use.Name) + Angled(use.Arguments.Select(Given));

    /// <summary>What C# takes. The language server itself lets a table stand for any class.</summary>
    public string Taken(TypeUse use)
    {
        if (use is { Name: "System.Nullable`1", Arguments: [var inner] })
            return $"{Taken(inner)}|nil";
        string given = Given(use = use.Dereferenced);
        string[] choices = [given, .. Others(use)];
        return choices.Contains("any") ? "any" : string.Join('|', choices.Distinct());
    }

    public string Argument(ClrParameter parameter) => parameter.IsParams
        ? $"{Taken(parameter.Type.Arguments[0])}|{Taken(parameter.Type)}"
        : Taken(parameter.Type);

    public static IEnumerable<(string Name, ClrParameter Parameter)> Arguments(ClrMember method) =>
        method.Parameters
            .Select((each, index) => (each.IsParams ? "..." : LuaText.Variable(each.Name, index), each))
            .Where(argument => argument.each.IsArgument);

    public static string Optional(ClrParameter parameter) =>
        parameter is { IsOptional: true, IsParams: false } ? "?" : "";

    /// <summary>The type of a function that C# offers.</summary>
    public string Callable(ClrMember method, string? made = null) => Function(
        Arguments(method).Select(
            each => $"{each.Name}{Optional(each.Parameter)}: {Argument(each.Parameter)}"),
        made is null ? Results(method).Select(Given) : Results(method).Select(Given).Prepend(made));

    /// <summary>The type of a function that converts to this type, if it is a delegate.</summary>
    public string? Callback(TypeUse use)
    {
        if (catalog.Find(use.Name) is not { IsDelegate: true } type
            || Array.Find(type.Members, member => member.Name == "Invoke") is not ClrMember invoke)
            return null;

        // The language server does not fill in a type parameter inside a function's type.
        invoke = invoke.WithTypes(each => each.Within(use).Erased());
        return Function(
            Arguments(invoke).Select(each => $"{each.Name}: {Given(each.Parameter.Type)}"),
            Results(invoke).Select(result => Given(result) + (result.IsNullable ? "|nil" : "")));
    }

    private static IEnumerable<TypeUse> Results(ClrMember method) => method.Parameters
        .Where(each => each.IsResult).Select(each => each.Type).Prepend(method.Type)
        .Where(each => !each.IsVoid);

    private static string Function(IEnumerable<string> parameters, IEnumerable<string> results) =>
        $"fun({string.Join(", ", parameters)})"
        + (string.Join(", ", results) is { Length: > 0 } list ? $": {list}" : "");

    private IEnumerable<string> Others(TypeUse use) => use switch
    {
        { Name: "System.Char" } => ["string"],
        { Name: "System.Decimal" } => ["number", "string"],
        { Name: "System.Type" } => ["tidelock.Type"],
        { Name: "System.Delegate" } => ["function"],
        { Name: "System.Collections.IEnumerator" } => ["thread", "table"],
        { Name: "System.ReadOnlySpan`1", Arguments: [{ Name: "System.Byte" or "System.Char" }] } =>
            ["string"],
        { Form: TypeForm.Array } => ["table"],
        { Form: not TypeForm.Named } => [],
        _ when Primitive(use.Name) is not null => [],
        _ when Callback(use) is string callback => [$"({callback})"],
        _ when catalog.Find(use.Name) is { IsEnum: true } => [NamesOf(use.Name), "integer"],
        _ => implicitSources[use.Name].Select(Given).Where(source => source != "any"),
    };
}
