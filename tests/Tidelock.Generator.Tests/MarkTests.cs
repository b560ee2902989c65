namespace Tidelock.Generator.Tests;

public sealed class MarkTests
{
    private const string Types = """
        public class A { public static int One() => 1; }
        public class B { public static int Three() => 3; }
        namespace Inner { public class C { public static int Four() => 4; } }
        """;

    [Theory]
    [InlineData("public static List<Type> L = new List<Type>() { typeof(A) };")]
    [InlineData("static readonly Type[] L = { typeof(A) };")]
    [InlineData("public static IEnumerable<Type> L => new[] { typeof(A) };")]
    [InlineData("public static List<Type> L { get { return new() { typeof(A) }; } }")]
    [InlineData("public static IEnumerable<Type> L { get { yield return typeof(A); } }")]
    public void AStaticListExportsItsTypesAndNoOthers(string list)
    {
        var build = new Build($"{Types} static class Config {{ [LuaCallCSharp] {list} }}");
        Assert.Empty(build.Warnings);
        Assert.Equal("1", build.Run("return G.A.One()"));
        Assert.Contains("may lack", build.Fail("return G.B.Three()"));
    }

    [Fact]
    public void AnAssemblyMarksATypeANamespaceOrAnotherAssembly()
    {
        Assert.Equal("3", new Build(Types, "[assembly: LuaCallCSharp(typeof(B))]").Run("return G.B.Three()"));

        var inner = new Build(Types, "[assembly: LuaCallCSharp(Namespace = \"Here.Inner\")]");
        Assert.Equal("4", inner.Run("return G.Inner.C.Four()"));
        Assert.Contains("may lack", inner.Fail("return G.A.One()"));

        var library = new Build(Types);
        var game = new Build("", $"[assembly: LuaCallCSharp(Assembly = \"{library.Name}\")]", [library]);
        Assert.Equal("1 4", game.Run($"G = CS.{library.Name} return G.A.One(), G.Inner.C.Four()"));
    }

    [Fact]
    public void NothingIsGeneratedWithoutAMark() => Assert.Equal("", new Build(Types).Code);

    [Fact]
    public void BlackListedMembersAreLeftToReflection()
    {
        var build = new Build("""
            [LuaCallCSharp]
            public class A { [BlackList] public int P => 1; public int M() => 2; public int N() => 3; }
            static class Config
            {
                [LuaCallCSharp] static Type[] Types = { typeof(Version) };
                [BlackList] static List<List<string>> Black = new List<List<string>>
                {
                    new List<string> { "System.Version", "Parse", "System.String" },
                };
                [DoNotGen] static Dictionary<Type, List<string>> Slow = new Dictionary<Type, List<string>>
                {
                    { typeof(A), new List<string> { nameof(A.M) } },
                };
            }
            """);
        Assert.Equal(
            ["A.M()", "A.P", "System.Version.Parse(string)"],
            build.Skipped.Split('\n').Where(line => line.EndsWith("black list")).Select(
                line => line[3..line.IndexOf(':')]).Order());
        Assert.Contains("self.N()", build.Code);
        Assert.Equal("1 2 1.2", build.Run("return G.A().P, G.A():M(), CS.System.Version.Parse('1.2')"));
    }

    [Fact]
    public void OnlyReflectionUseKeepsPrivateMembers()
    {
        var build = new Build("""
            [ReflectionUse] public class A { int Run(Func<int, int> f) => f(1); }
            [LuaCallCSharp] public class B { int Run() => 1; }
            """);
        Assert.Equal(
            "2", build.Run("xlua.private_accessible(G.A) return G.A():Run(function(n) return n + 1 end)"));
        Assert.Contains(
            "mark B [ReflectionUse]", build.Fail("xlua.private_accessible(G.B) return G.B():Run()"));
    }

    [Theory]
    [InlineData("public static IEnumerable<Type> L => typeof(A).Assembly.GetTypes().Where(t => t.IsPublic);")]
    [InlineData("public static List<Type> L = new List<Type> { typeof(A), Type.GetType(\"B\") };")]
    [InlineData("public static List<Type> L = new List<Type>(); static Config() { L.Add(typeof(A)); }")]
    public void TL1001_AComputedListWarnsUntilItIsExpanded(string list)
    {
        string source = $"{Types} static class Config {{ [LuaCallCSharp] {list} }}";
        var before = new Build(source);
        Assert.Equal(["TL1001"], before.Warnings);
        Assert.Contains("tidelock expand", before.Diagnostics[0].GetMessage());

        var after = new Build(source, """
            [assembly: ExpandedList("LuaCallCSharp", "Here.Config.L", "Here.A", "Here.Gone",
                "System.Collections.Generic.Dictionary`2[Here.B[],System.Int64]")]
            """);
        Assert.Empty(after.Warnings);
        Assert.Equal("1", after.Run("return G.A.One()"));
        Assert.Contains($"Dictionary<global::{after.Name}.B[], long>", after.Code);
        Assert.Contains(after.Diagnostics, each => each.Id == "TL1005" && each.GetMessage().Contains("Gone"));
    }

    [Theory]
    [InlineData("TL1002", "public class A { [LuaCallCSharp] class Hidden { } }", "")]
    [InlineData("TL1002", "public class A { [LuaCallCSharp] public Type[] L = { typeof(A) }; }", "")]
    [InlineData("TL1002", "public class A { [LuaCallCSharp] public int Number; }", "")]
    [InlineData("TL1003", "", "[assembly: LuaCallCSharp(Namespace = \"No.Such\")]")]
    [InlineData("TL1003", "", "[assembly: ReflectionUse(Assembly = \"NoSuch\")]")]
    [InlineData("TL1004", "[CSharpCallLua] public class A { }", "")]
    [InlineData("TL1004", "[CSharpCallLua] public delegate ref int D();", "")]
    [InlineData("TL1004", "[CSharpCallLua] public delegate void D<T>(T value);", "")]
    public void AMarkThatDoesNothingWarns(string id, string source, string marks) =>
        Assert.Equal([id], new Build(source, marks).Warnings);

    [Fact]
    public void TL1005_ASkippedMemberIsNotedWhereItIsDeclared()
    {
        var build = new Build("[LuaCallCSharp] public class A {\n public void M<T>() { } }");
        Microsoft.CodeAnalysis.Diagnostic note = Assert.Single(build.Diagnostics);
        Assert.Equal(("TL1005", 2), (note.Id, note.Location.GetLineSpan().StartLinePosition.Line));
    }
}
