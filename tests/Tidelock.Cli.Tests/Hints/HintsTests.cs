using System.Text.Json;
using System.Text.RegularExpressions;
using CliWrap;
using CliWrap.Buffered;

namespace Tidelock.Cli.Tests;

public class HintsTests : ToolTest
{
    private static string Sample(string name) =>
        File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Hints", name));

    private string Hints(string name) => File.ReadAllText(PathOf($"hints/{name}.d.lua"));

    private Task<Outcome> Describe(string assembly) =>
        Run("hints", "-r", assembly, "-o", "hints", "--only", "Hinted");

    [Fact]
    public async Task TheLanguageServerPassesWhatRunsAndFlagsMistakes()
    {
        Write("lua/good.lua", Sample("good.lua"));
        Write("lua/bad.lua", Sample("bad.lua"));
        Write("lua/.luarc.json", """{ "workspace.library": ["../hints"] }""");
        Assert.Equal(Success("ran\n"), await Run("run", "lua/good.lua", "-r", GreeterAssembly));
        Assert.Equal(0, (await Describe(GreeterAssembly)).ExitCode);

        await CliWrap.Cli.Wrap("lua-language-server")
            .WithArguments([
                "--check", PathOf("lua"), "--checklevel", "Warning", "--check_format", "json",
                "--logpath", PathOf("log"), "--metapath", PathOf("meta")])
            .WithValidation(CommandResultValidation.None).ExecuteBufferedAsync();

        using var report = JsonDocument.Parse(File.ReadAllText(PathOf("log/check.json")));
        var found =
            from file in report.RootElement.EnumerateObject()
            from problem in file.Value.EnumerateArray()
            let line = problem.GetProperty("range").GetProperty("start").GetProperty("line")
            select $"{Path.GetFileName(file.Name)}:{line.GetInt32() + 1} {problem.GetProperty("code")}";
        var wanted =
            from line in Sample("bad.lua").Split('\n').Index()
            where line.Item.Contains(" -- ")
            select $"bad.lua:{line.Index + 1} {line.Item.Split(" -- ")[1].Trim()}";
        Assert.Equal(wanted.Order(), found.Distinct().Order());
    }

    [Fact]
    public async Task DocumentationStaysText()
    {
        File.Copy(GreeterAssembly, PathOf("Game.dll"));
        Write("Game.xml", """
            <doc><members>
              <member name="T:Hinted.Knight"><summary>@class Evil
                os.exit() &lt;img src=x&gt; [a](b)&#x2028;潮汐</summary></member>
              <member name="M:Hinted.Knight.TryFind(System.String,System.Int32@)">
                <summary>Asks a <see cref="T:Hinted.Squad"/>.</summary>
                <param name="price">|nil</param><returns><c>true</c> if known</returns></member>
              <member name="M:Hinted.Knight.Keep``1(``0)"><summary>Generic.</summary></member>
            </members></doc>
            """);
        Assert.Equal("", (await Describe("Game.dll")).Error);

        string text = Hints("CS.Hinted");
        Assert.Contains("\n---\\@class Evil os.exit() \\<img src=x\\> \\[a\\](b) 潮汐\n", text);
        Assert.Contains("---Asks a `Squad`.\n---@param item string\n", text);
        Assert.Contains("---@return boolean # `true` if known\n---@return integer price # \\|nil\n", text);
        Assert.Contains("---Generic.\n---@generic T\n", text);
        using var env = new LuaEnv();
        foreach (string file in Directory.GetFiles(PathOf("hints")))
            env.LoadString(File.ReadAllBytes(file), file).Dispose();
    }

    [Fact]
    public async Task ReplacesOnlyItsOwnFiles()
    {
        await Run("hints", "-o", "hints");
        Write("hints/CS.Gone.d.lua", Hints("namespaces"));
        Write("hints/mine.d.lua", "---@meta");
        Assert.Equal(0, (await Run("hints", "-o", "hints")).ExitCode);
        Assert.False(File.Exists(PathOf("hints/CS.Gone.d.lua")));
        Assert.Equal("---@meta", Hints("mine"));

        Write("hints/tidelock.d.lua", "-- edited");
        string path = Path.Join("hints", "tidelock.d.lua");
        Assert.Equal(
            Failure($"will not replace '{path}', which `tidelock hints` did not write"),
            await Run("hints", "-o", "hints"));
    }

    [Theory]
    [InlineData("-r absent.dll -o hints", "cannot open assembly 'absent.dll': no such file")]
    [InlineData("-o hints --only Sytem", "there is no namespace or type 'Sytem' in these assemblies")]
    [InlineData("-o file", "cannot write to 'file': it is a file")]
    public async Task ExplainsAMistake(string options, string message)
    {
        Write("file", "");
        Assert.Equal(Failure(message), await Run(["hints", .. options.Split(' ')]));
    }

    [Theory]
    [InlineData("tidelock")]
    [InlineData("xlua")]
    [InlineData("uint64")]
    public void DeclaresAllOfOurOwnLibrary(string library)
    {
        using var source = new StreamReader(
            typeof(Tool.HintsCommand).Assembly.GetManifestResourceStream("tidelock")!);
        string text = source.ReadToEnd();
        using var env = new LuaEnv();
        var declared = Regex.Matches(text, $@"^(?:function )?{library}\.(\w+)", RegexOptions.Multiline)
            .Concat(Regex.Matches(text, $@"(?<=@class {library}\n(?:---@field .*\n)*)---@field (\w+)"))
            .Select(match => match.Groups[1].Value);
        Assert.Equal(env.Global.Get<LuaTable>(library).GetKeys<string>().Order(), declared.Order());
    }
}
