using System.Reflection;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Tests;

/// <summary>The manual's samples run, or if marked as excerpts at least parse, and its links lead somewhere.</summary>
public class ManualTests : EnvTest
{
    private const string Usings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Threading.Tasks;
        global using Tidelock;
        """;

    private static readonly string Root = typeof(ManualTests).Assembly
        .GetCustomAttributes<AssemblyMetadataAttribute>().Single(each => each.Key == "RepoRoot").Value;

    private static readonly MetadataReference[] References = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES"))
        .Split(Path.PathSeparator)
        .Where(path => Regex.IsMatch(Path.GetFileName(path), @"^(System\..*|Tidelock\.dll)$"))
        .Select(path => MetadataReference.CreateFromFile(path))
        .ToArray();

    public static TheoryData<string> Pages =>
        [.. Directory.GetFiles(Root + "docs", "*.md").Select(path => "docs/" + Path.GetFileName(path)), "README.md"];

    [Theory]
    [MemberData(nameof(Pages))]
    public void SamplesWork(string page)
    {
        string text = File.ReadAllText(Root + page);
        Assert.All(Regex.Matches(text, "^```(lua|csharp)( excerpt)?\n(.*?)^```", RegexOptions.Multiline | RegexOptions.Singleline), sample =>
        {
            string code = sample.Groups[3].Value;
            bool isExcerpt = sample.Groups[2].Success;
            if (sample.Groups[1].Value == "csharp") RunCSharp(code, isExcerpt);
            else if (isExcerpt) Env.LoadString(code);
            else Env.DoString(code);
        });
    }

    [Theory]
    [MemberData(nameof(Pages))]
    public void LinksLeadToFiles(string page)
    {
        string prose = Regex.Replace(File.ReadAllText(Root + page), "```.*?```|`[^`\n]*`", "", RegexOptions.Singleline);
        Assert.All(
            Regex.Matches(prose, @"\]\((?!https:)([^)#]+)"),
            link => Assert.True(Path.Exists(Path.Combine(Root + page, "..", link.Groups[1].Value)), link.Value));
    }

    private static void RunCSharp(string code, bool isExcerpt)
    {
        if (isExcerpt)
        {
            Assert.Empty(CSharpSyntaxTree.ParseText(code).GetDiagnostics());
            return;
        }
        using var image = new MemoryStream();
        SyntaxTree[] trees = [CSharpSyntaxTree.ParseText(Usings), CSharpSyntaxTree.ParseText(code)];
        var result = CSharpCompilation.Create(Path.GetRandomFileName(), trees, References).Emit(image);
        Assert.DoesNotContain(result.Diagnostics, each => each.Severity == DiagnosticSeverity.Error);
        Assembly.Load(image.ToArray()).EntryPoint.Invoke(null, [Array.Empty<string>()]);
    }
}
