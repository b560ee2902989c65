using System.Reflection;

namespace Tidelock.Cli.Tests;

public sealed class ExpandTests : ToolTest
{
    [Fact]
    public async Task WritesWhatEachKindOfListHolds()
    {
        Assert.Equal(Success(""), await Run("expand", "-r", GreeterAssembly, "-o", "Lists.cs"));
        string written = File.ReadAllText(PathOf("Lists.cs"));
        string List(string mark, string name, params string[] entries) =>
            $"ExpandedList(@\"{mark}\", @\"{typeof(Lists).FullName}.{name}\""
            + string.Concat(entries.Select(entry => $",\n    @\"{entry}\"")) + ")]";

        Assert.Contains(
            List("LuaCallCSharp", "Computed", "System.Collections.Generic.List`1",
                "System.Collections.Generic.List`1[System.Int32[]]", "System.Version"),
            written);
        Assert.Contains(List("BlackList", "Filter", "System.Version Parse System.String"), written);
        Assert.Contains(List("BlackList", "Named", "System.Version \"\"Major"), written);
        Assert.Contains(List("DoNotGen", "Reflected", "System.Version Minor"), written);
    }

    [Fact]
    public async Task ReplacesOnlyItsOwnFile()
    {
        for (int round = 0; round < 2; round++)
            Assert.Equal(Success(""), await Run("expand", "-r", GreeterAssembly, "-o", "Lists.cs"));

        Write("Mine.cs", "class Mine { }");
        Assert.Equal(
            Failure("will not replace 'Mine.cs', which `tidelock expand` did not write"),
            await Run("expand", "-r", GreeterAssembly, "-o", "Mine.cs"));
        Assert.Equal("class Mine { }", File.ReadAllText(PathOf("Mine.cs")));
    }

    [Fact]
    public async Task AnAssemblyWithNoListIsAnError() => Assert.Equal(
        Failure("these assemblies have no marked static list"),
        await Run("expand", "-r", typeof(CliWrap.Cli).Assembly.Location, "-o", "Lists.cs"));

    private static class Lists
    {
        [BlackList]
        public static readonly Func<MemberInfo, bool> Filter =
            member => member.ToString() == "System.Version Parse(System.String)";

        [BlackList]
        public static readonly List<List<string>> Named = [["System.Version", "\"Major"]];

        [DoNotGen]
        public static readonly Dictionary<Type, List<string>> Reflected =
            new() { [typeof(Version)] = ["Minor"] };

        [LuaCallCSharp]
        public static IEnumerable<Type> Computed =>
            new[] { typeof(Version), typeof(List<>), typeof(List<int[]>), typeof(int) }.Where(
                type => type.IsClass);
    }
}
