using System.Text;

namespace Tidelock.Tool;

/// <summary>Exports as text. docs/check.md defines the format.</summary>
internal static class Manifest
{
    private const string Format = "tidelock-exports";
    private const string End = "end";

    public static byte[] Write(Exports exports)
    {
        var text = new StringBuilder($"{Format} 1\n");
        foreach (ExportedType type in exports.Types.OrderBy(type => type.Name, StringComparer.Ordinal))
        {
            text.Append(type.Base is null ? $"type {type.Name}\n" : $"type {type.Name} : {type.Base}\n");
            foreach (var (name, isPublic) in type.Members.OrderBy(each => each.Key, StringComparer.Ordinal))
                text.Append($"  {(isPublic ? "public" : "private")} {name}\n");
        }
        return Encoding.UTF8.GetBytes(text.Append($"{End}\n").ToString());
    }

    public static void Read(string path, Exports exports)
    {
        bool hasBegun = false, hasEnded = false;
        ExportedType? type = null;
        foreach ((int index, string line) in InputFile.Open("manifest", path, File.ReadAllLines).Index())
        {
            string[] words = line.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries);
            if (words is [] or [['#', ..], ..])
                continue;
            switch (words)
            {
                case [Format, "1"] when !hasBegun:
                    hasBegun = true;
                    break;
                case [Format, string version] when !hasBegun:
                    throw Failure($"it has format {version}; this release of Tidelock reads up to 1");
                case var _ when !hasBegun:
                    throw Failure($"expected '{Format} 1', as `tidelock exports` writes");
                case ["type", _] or ["type", _, ":", _]:
                    type = exports.Add(words[1]);
                    type.Base ??= words.ElementAtOrDefault(3);
                    break;
                case ["public" or "private", string member] when type is not null:
                    type.Add(member, words[0] == "public");
                    break;
                case [End]:
                    hasEnded = true;
                    break;
                default:
                    throw Failure("expected a type, a member of one, or 'end'");
            }

            UsageException Failure(string reason) => new($"{path}:{index + 1}: {reason}");
        }
        if (!hasEnded)
            throw new UsageException($"cannot open manifest '{path}': it is cut short, with no '{End}' line");
    }
}
