using System.Text;

namespace Tidelock.Tool;

/// <summary>Which of an assembly's names may stand in Lua source, and how.</summary>
internal static class LuaText
{
    private static readonly HashSet<string> Keywords =
    [
        "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
        "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
    ];

    /// <summary>Whether it is a name in C#, and so in an annotation or between quotes.</summary>
    public static bool IsWord(string name) =>
        name.Length > 0 && !char.IsDigit(name[0]) && name.All(c => c == '_' || char.IsLetterOrDigit(c));

    public static bool IsIdentifier(string name) =>
        IsWord(name) && Ascii.IsValid(name) && !Keywords.Contains(name);

    public static string Variable(string name, int index) =>
        name == "self" || Keywords.Contains(name) ? name + "_" : IsIdentifier(name) ? name : $"_{index + 1}";

    public static string Member(string table, string name) =>
        IsIdentifier(name) ? $"{table}.{name}" : $"{table}[\"{name}\"]";

    /// <summary>The end of an annotation's line.</summary>
    public static string Remark(string text) => text == "" ? "" : $" # {text}";
}
