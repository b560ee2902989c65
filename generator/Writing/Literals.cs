using System.Globalization;
using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Generator;

/// <summary>Writes constants as C#.</summary>
internal static class Literals
{
    public static string Of(string text) => SymbolDisplay.FormatLiteral(text, quote: true);

    /// <summary>In escapes, since their characters would only look like words.</summary>
    public static string OfKeys(IEnumerable<string> keys) =>
        $"\"{string.Concat(keys.SelectMany(key => key).Select(unit => $"\\u{(int)unit:X4}"))}\"";

    /// <summary>An optional parameter's default, with exactly the parameter's type.</summary>
    public static string DefaultOf(Parameter parameter)
    {
        IParameterSymbol symbol = parameter.Symbol!;
        string type = parameter.Layout.Name;
        if (symbol.Attribute("System.Runtime.CompilerServices.DateTimeConstantAttribute") is { } date)
            return $"({type})new global::System.DateTime({Of(date.ConstructorArguments[0].Value!)})";
        return symbol is { HasExplicitDefaultValue: true, ExplicitDefaultValue: { } value }
            ? $"({type})({Of(value)})"
            : $"default({type})";
    }

    private static string Of(object value) => value switch
    {
        string text => Of(text),
        bool flag => flag ? "true" : "false",
        char unit => $"(char){(int)unit}",
        decimal number => Invariant(number, "G") + "m",
        float number => $"(float){Real(number)}",
        double number => Real(number),
        _ => $"(global::{value.GetType().FullName})({Invariant((IFormattable)value, "D")})",
    };

    // Older runtimes print neither the sign of zero nor, with "R", always enough digits.
    private static string Real(double number) =>
        double.IsNaN(number) ? "(0d / 0d)"
        : double.IsInfinity(number) ? $"({Math.Sign(number)}d / 0d)"
        : $"({(BitConverter.DoubleToInt64Bits(number) < 0 ? "-" : "")}{Invariant(Math.Abs(number), "G17")}d)";

    private static string Invariant(IFormattable value, string format) =>
        value.ToString(format, CultureInfo.InvariantCulture);
}
