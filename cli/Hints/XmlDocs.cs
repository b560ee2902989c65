using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

namespace Tidelock.Tool;

/// <summary>The documentation of one type or member. Each text is one line of Markdown, or empty.</summary>
internal readonly partial struct Summary(XElement? element)
{
    private const int MaxDepth = 16;

    public string Text => Line(element?.Element("summary"));

    public string Returns => Line(element?.Element("returns"));

    public string Of(string parameter) =>
        Line(element?.Elements("param").FirstOrDefault(each => each.Attribute("name")?.Value == parameter));

    private static string Line(XElement? part) =>
        part is null ? "" : Blanks().Replace(Markdown(part, depth: 0), " ").Trim();

    private static string Markdown(XNode node, int depth) => node switch
    {
        XText text => Marks().Replace(text.Value, @"\$0"),
        XElement when depth > MaxDepth => "",
        XElement { Name.LocalName: "c" or "code" } code =>
            Code(code, string.Concat(code.DescendantNodes().OfType<XText>().Select(text => text.Value))),
        XElement { IsEmpty: true } link when (link.Attribute("cref") ?? link.Attribute("name")
            ?? link.Attribute("langword") ?? link.Attribute("href")) is { } target =>
            Code(link, target.Name == "cref" ? LastName(target.Value) : target.Value),
        XElement other => string.Concat(other.Nodes().Select(each => Markdown(each, depth + 1)))
            is var inner && other.Name.LocalName is "para" or "br" or "item" ? $" {inner} " : inner,
        _ => "",
    };

    private static string LastName(string id) => id.Split('(')[0].Split('.', ':')[^1].Split('`')[0];

    // Backticks that touch would no longer pair up, and what they hold would be markup.
    private static string Code(XNode node, string text) => string.IsNullOrWhiteSpace(text)
        ? ""
        : $"{(node.PreviousNode is XText { Value: [.., not '`'] } ? "" : " ")}`{text.Replace('`', '\'')}`";

    [GeneratedRegex(@"[\s\p{Cc}]+")]
    private static partial Regex Blanks();

    // What could start an annotation, a link, an image, HTML or emphasis.
    [GeneratedRegex(@"[\\`*_\[\]<>@|#&~$]")]
    private static partial Regex Marks();
}

/// <summary>The XML file beside an assembly, which is read when it is first wanted.</summary>
internal sealed class XmlDocs(string assemblyPath)
{
    private Dictionary<string, XElement>? entries;

    public Summary Find(string id) => new((entries ??= Read()).GetValueOrDefault(id));

    private Dictionary<string, XElement> Read()
    {
        string path = Path.ChangeExtension(assemblyPath, "xml");
        var found = new Dictionary<string, XElement>();
        if (!File.Exists(path))
            return found;
        try
        {
            using var reader = XmlReader.Create(
                File.OpenRead(path), new() { DtdProcessing = DtdProcessing.Ignore, CloseInput = true });
            foreach (XElement member in XDocument.Load(reader).Descendants("member"))
                found[member.Attribute("name")?.Value ?? ""] = member;
        }
        catch (Exception error) when (error is XmlException or IOException or UnauthorizedAccessException)
        {
            Progress.Note($"tidelock: leaving out the documentation in '{path}': {error.Message}");
        }
        return found;
    }
}
