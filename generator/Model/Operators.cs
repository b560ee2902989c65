namespace Tidelock.Generator;

/// <summary>C# cannot call an operator by its name.</summary>
internal static class Operators
{
    /// <summary>A format of the result type and then the operands, or null.</summary>
    public static string? FormatOf(string name) => name switch
    {
        "op_Implicit" or "op_Explicit" => "({0})({1})",
        "op_UnaryPlus" => "+({1})",
        "op_UnaryNegation" => "-({1})",
        "op_LogicalNot" => "!({1})",
        "op_OnesComplement" => "~({1})",
        _ => SignOf(name) is string sign ? $"({{1}}) {sign} ({{2}})" : null,
    };

    private static string? SignOf(string name) => name switch
    {
        "op_Addition" => "+",
        "op_Subtraction" => "-",
        "op_Multiply" => "*",
        "op_Division" => "/",
        "op_Modulus" => "%",
        "op_BitwiseAnd" => "&",
        "op_BitwiseOr" => "|",
        "op_ExclusiveOr" => "^",
        "op_LeftShift" => "<<",
        "op_RightShift" => ">>",
        "op_Equality" => "==",
        "op_Inequality" => "!=",
        "op_LessThan" => "<",
        "op_GreaterThan" => ">",
        "op_LessThanOrEqual" => "<=",
        "op_GreaterThanOrEqual" => ">=",
        _ => null,
    };
}
