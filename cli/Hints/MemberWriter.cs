using System.Text;

namespace Tidelock.Tool;

/// <summary>Writes members, each as an assignment to the local <c>M</c>.</summary>
internal sealed class MemberWriter(LuaTypes types)
{
    private static readonly Dictionary<string, string> Operators = new()
    {
        ["op_Addition"] = "add",
        ["op_Subtraction"] = "sub",
        ["op_Multiply"] = "mul",
        ["op_Division"] = "div",
        ["op_Modulus"] = "mod",
        ["op_BitwiseAnd"] = "band",
        ["op_BitwiseOr"] = "bor",
        ["op_ExclusiveOr"] = "bxor",
        ["op_LeftShift"] = "shl",
        ["op_RightShift"] = "shr",
        ["op_UnaryNegation"] = "unm",
        ["op_OnesComplement"] = "bnot",
    };

    public static string Comment(string text) => text == "" ? "" : $"---{text}\n";

    public static bool IsKeyedByName(ClrMember member) => member.IsIndexer
        && member is { Type.IsVoid: false, Parameters: [{ Type.Name: "System.String" or "System.Object" }] };

    public string Write(ClrMember member)
    {
        var text = new StringBuilder(Comment(member.Summary.Text));
        if (member.IsObsolete)
            text.Append("---@deprecated\n");
        if (member.Form == MemberForm.Value)
            return $"{text}---@type {ValueType(member)}\n{LuaText.Member("M", member.Name)} = nil\n";
        if (member.Form == MemberForm.Event)
        {
            text.Append($"---@param change \"+\"|\"-\"\n---@param handler {types.Taken(member.Type)}\n");
            return text + Function(member, ["change", "handler"]);
        }

        if (member.TypeParameters.Length > 0)
            text.Append($"---@generic {string.Join(", ", member.TypeParameters)}\n");
        foreach ((string name, ClrParameter each) in LuaTypes.Arguments(member))
        {
            string remark = LuaText.Remark(member.Summary.Of(each.Name));
            text.Append($"---@param {name}{LuaTypes.Optional(each)} {types.Argument(each)}{remark}\n");
        }
        if (!member.Type.IsVoid)
            text.Append($"---@return {types.Given(member.Type)}{LuaText.Remark(member.Summary.Returns)}\n");
        foreach (var (index, each) in member.Parameters.Index().Where(each => each.Item.IsResult))
        {
            string remark = LuaText.Remark(member.Summary.Of(each.Name));
            string name = LuaText.Variable(each.Name, index);
            text.Append($"---@return {types.Given(each.Type)} {name}{remark}\n");
        }
        return text + Function(member, LuaTypes.Arguments(member).Select(each => each.Name));
    }

    /// <summary>A field or property as a line of its class.</summary>
    public string Field(ClrMember member) =>
        $"---@field public {member.Name} {ValueType(member)}{LuaText.Remark(member.Summary.Text)}\n";

    /// <summary>The line of the class of objects for an operator or an indexer, or nothing.</summary>
    public string Special(ClrMember member, ClrType owner)
    {
        if (member is { IsIndexer: true, Type.IsVoid: false, Parameters: [var key] }
            && !IsKeyedByName(member))
            return $"---@field [{types.Given(key.Type)}] {types.Given(member.Type)}\n";
        if (!member.IsOperator || !Operators.TryGetValue(member.Name, out string? name))
            return "";

        // The language server tries both orders, so only the other operand matters.
        string operand = member.Parameters is [var left, var right]
            ? $"({types.Given((right.Type.Dereferenced.Name == owner.Name ? left : right).Type)})"
            : "";
        return $"---@operator {name}{operand}: {types.Given(member.Type)}\n";
    }

    private static string Function(ClrMember member, IEnumerable<string> parameters)
    {
        char separator = member.IsStatic ? '.' : ':';
        if (LuaText.IsIdentifier(member.Name))
            return $"function M{separator}{member.Name}({string.Join(", ", parameters)}) end\n";
        string all = string.Join(", ", member.IsStatic ? parameters : parameters.Prepend("self"));
        return $"{LuaText.Member("M", member.Name)} = function({all}) end\n";
    }

    private string ValueType(ClrMember member) =>
        types.Callback(member.Type) is null ? types.Given(member.Type) : types.Taken(member.Type);
}
