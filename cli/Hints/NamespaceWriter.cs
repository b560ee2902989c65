using System.Text;

namespace Tidelock.Tool;

/// <summary>Writes the paths from <c>CS</c>: what each namespace holds, and nested types.</summary>
internal static class NamespaceWriter
{
    public static IEnumerable<string> Write(Catalog catalog)
    {
        var spaces = catalog.Written.SelectMany(type => Enclosing(type.Name)).ToHashSet();
        var inner = spaces.Where(space => space != "").ToLookup(HolderOf);
        var held = catalog.Written.ToLookup(type => HolderOf(type.Name));

        // What exists but is not described is still named, so that only a misspelling is flagged.
        var described = spaces.Concat(catalog.Written.Select(type => type.Name)).Select(Stem).ToHashSet();
        var absent = catalog.LeftOut.SelectMany(type => Enclosing(type.Name).Append(type.Name))
            .Where(name => name != "" && !described.Contains(Stem(name))).DistinctBy(Stem).ToLookup(HolderOf);

        foreach (string space in spaces.Append("").Distinct().Order(StringComparer.Ordinal))
        {
            ClrType? outer = catalog.Find(space);
            var text = new StringBuilder(
                $"do\n---@class {LuaTypes.TableOf(space)}{LuaTypes.Angled(outer?.TypeParameters ?? [])}\n");
            text.Append("local M = {}\n");
            foreach (string name in inner[space].Where(name => !catalog.IsWritten(name)))
                text.Append(Entry(name, LuaTypes.TableOf(name)));
            foreach (string name in absent[space])
                text.Append(Entry(name, "any"));
            foreach (ClrType type in held[space])
                text.Append(Entry(type, outer));
            yield return text.Append("end\n").ToString();
        }
    }

    private static string HolderOf(string name) => name[..Math.Max(name.LastIndexOfAny(['.', '+']), 0)];

    private static IEnumerable<string> Enclosing(string name)
    {
        while (name != "")
            yield return name = HolderOf(name);
    }

    private static string Stem(string name) => HolderOf(name) + "." + LastWord(name);

    private static string LastWord(string name) => name.Split('.', '+')[^1].Split('`')[0];

    private static string Entry(string name, string type) =>
        $"---@type {type}\n{LuaText.Member("M", LastWord(name))} = nil\n";

    // A generic type is a function of its type arguments.
    private static string Entry(ClrType type, ClrType? outer)
    {
        string table = LuaTypes.TableOf(type.Name) + LuaTypes.Angled(type.TypeParameters.Select(_ => "any"));
        string[] own = [.. type.TypeParameters.Skip(outer?.TypeParameters.Length ?? 0)];
        return own.Length == 0
            ? Entry(type.Name, table)
            : Entry(type.Name, $"fun({string.Join(", ", own.Select(each => $"{each}: any"))}): {table}");
    }
}
