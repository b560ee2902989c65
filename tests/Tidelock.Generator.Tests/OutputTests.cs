using Microsoft.CodeAnalysis.CSharp;

namespace Tidelock.Generator.Tests;

/// <summary>The output always compiles, calls what Lua chose, and lists what it skips.</summary>
public sealed class OutputTests
{
    [Fact]
    public void AnonymousTypesAndOpenGenericsAreSkippedWithAReason()
    {
        var build = new Build("""
            [LuaCallCSharp] public class Pool<T> { public T Item; }
            [LuaCallCSharp] public class A
            {
                public static void Send(LuaTable table) => table.Set("key", new { x = 1 });
                public static T Same<T>(T value) => value;
                [Obsolete("gone", true)] public int Old => 1;
                public int Late { get; init; }
            }
            """ + "} namespace System.Runtime.CompilerServices { class IsExternalInit { }");
        Assert.Empty(build.Warnings);
        Assert.Contains("an anonymous type has no name", build.Skipped);
        Assert.Contains("Pool<T>: it is an open generic type", build.Skipped);
        Assert.Contains("A.Same<T>(T): it is generic", build.Skipped);
        Assert.Contains("A.Old: it is obsolete as an error", build.Skipped);
        Assert.Contains("A.Late: it is an init accessor", build.Skipped);
        Assert.Equal("a b 5", build.Run("""
            local pool, a = G.Pool(CS.System.String)(), G.A()
            pool.Item, a.Late = 'a', 5
            return pool.Item, G.A.Same('b'), a.Late
            """));
    }

    [Fact]
    public void AnEditorOnlyMemberIsThereOnlyInTheEditor()
    {
        const string source = """
            [LuaCallCSharp] public class A
            {
            #if UNITY_EDITOR
                public static int Gizmo() => 1;
            #endif
                public static int Play() => 2;
            }
            """;
        Assert.Equal("1", new Build(source, defines: ["UNITY_EDITOR"]).Run("return G.A.Gizmo()"));
        Assert.Equal("nil 2", new Build(source).Run("return G.A.Gizmo, G.A.Play()"));
    }

    [Fact]
    public void ASecondAssemblyBuildsOnTheFirstWithoutRepeatingIt()
    {
        var first = new Build(
            "[LuaCallCSharp] public class Base { public virtual int Rank() => 1; public int Id => 7; }");
        var second = new Build(
            "[LuaCallCSharp] public class Derived : Base { public override int Rank() => 2; }",
            references: [first]);
        Assert.DoesNotContain("self.Id", second.Code);
        Assert.Equal("2 7 1", second.Run("local d = G.Derived() return d:Rank(), d.Id, base(d):Rank()"));
    }

    [Fact]
    public void TwoAssembliesMayExportOneType()
    {
        Build[] both = [new("", "[assembly: LuaCallCSharp(typeof(Random))]"),
            new("", "[assembly: LuaCallCSharp(typeof(Random))]")];
        Assert.Equal("0", new Build("", references: both).Run("return CS.System.Random():Next(1)"));
    }

    [Fact]
    public void EachOverloadIsTheOneThatRuns()
    {
        var build = new Build("""
            public class Base { public virtual string M(int n = 1) => "base"; }
            [LuaCallCSharp] public class A : Base
            {
                public override string M(int n = 2) => "int " + n;
                public string M(object o, int more = 0) => "object";
                [System.Diagnostics.Conditional("NEVER")] public static void Log(List<int> log) => log.Add(1);
                public static List<int> Logged = new List<int>();
            }
            [LuaCallCSharp] public struct S
            {
                public override string ToString() => "plain";
                public string ToString(string format = null) => "formatted";
            }
            public class Twin<T> { public string M(T x) => "generic"; public string M(int x) => "int"; }
            """, "[assembly: LuaCallCSharp(typeof(Twin<int>))]");
        Assert.Equal("int 2 int 5 plain", build.Run("return G.A():M(), G.A():M(5), tostring(G.S())"));
        Assert.Equal("1", build.Run("G.A.Log(G.A.Logged) return G.A.Logged.Count"));
        Assert.Contains("S.ToString(): C# would call another overload", build.Skipped);
        Assert.Contains("two overloads this signature", build.Skipped);
    }

    [Fact]
    public void OddNamesTypesAndDefaultsNeedNoReflection()
    {
        var build = new Build("""
            public enum E : ulong { Top = 1UL << 63 }
            [LuaCallCSharp] public class @class
            {
                public static (int a, string b) @params((int x, int y) pair) => (pair.x, "t");
                public static dynamic Loose(dynamic value) => value;
                public static ulong Top(E e = E.Top, nint n = -1) => (ulong)e;
                public static int[][,] Jagged = new int[2][,];
                public static string Defaults(
                    float f = -0f, double d = double.NaN, long l = long.MinValue,
                    char c = '\'', string s = "\"\n\ud800",
                    decimal m = 1.50m, E? e = E.Top, object o = null,
                    TimeSpan t = default, float tiny = float.Epsilon) =>
                    FormattableString.Invariant(
                        $"{1 / f} {d} {l} {c} {s.Length} {m} {e} {o == null} {t} {tiny > 0}");
            }
            """);
        Assert.DoesNotContain("class.", build.Skipped);
        Assert.Equal(
            $"(1, t) 3 {long.MinValue} 2 -Infinity NaN {long.MinValue} ' 3 1.50 Top True 00:00:00 True",
            build.Run("""
                local C = G.class
                return C.params({ Item1 = 1 }), C.Loose(3), C.Top(), #C.Jagged, C.Defaults()
                """));
    }

    [Fact]
    public void WhatTheCompilerRejectsCostsOnlyThatMember()
    {
        var build = new Build("""
            public ref struct Cursor { }
            [LuaCallCSharp] public class A
            {
                public static string Pick(int a, __arglist) => "list";
                public static ReadOnlySpan<char> Name(ref int n, out ReadOnlySpan<char> rest)
                { rest = "b"; return "a"; }
                public static int Fine() => 1;
            }
            [CSharpCallLua] public interface IGuarded { protected int Secret(); int Fine(); }
            [LuaCallCSharp] public interface IUnreachable { private protected class Inner { } }
            """, language: LanguageVersion.CSharp8);
        Assert.Contains("it takes __arglist", build.Skipped);
        Assert.Equal("1 a 2 b", build.Run("return G.A.Fine(), G.A.Name(2)"));
    }

    [Fact]
    public void PointersHaveThunksWhereTheProjectAllowsThem()
    {
        var library = new Build("""
            public static unsafe class A
            {
                public static int* Next(int* at) => at + 1;
                public static long Of(int* at) => (long)at;
            }
            """, allowsUnsafe: true);
        const string mark = "[assembly: LuaCallCSharp(typeof(A))]";
        var safe = new Build("", mark, [library]);
        Assert.Contains("needs AllowUnsafeBlocks", safe.Skipped);
        Assert.Equal("4", safe.Run($"""
            local A = CS.{library.Name}.A
            return A.Of(A.Next(tidelock.box(CS.System['Int32*'], 0)))
            """));
        Assert.Contains(".Next(", new Build("", mark, [library], allowsUnsafe: true).Code);
    }

    [Fact]
    public void ATypeThatMentionsLargerFormsOfItselfEnds()
    {
        var build = new Build("""
            public interface IGrow<T> { IGrow<List<T>> A(); IGrow<T[]> B(); IGrow<(T, T)> C(); int Size(); }
            [LuaCallCSharp] public class A { public static int Use(IGrow<int> grow) => grow.Size(); }
            """);
        Assert.Equal("3", build.Run("return G.A.Use({ Size = function() return 3 end })"));
    }

    [Fact]
    public void TheSameSourceGivesTheSameOutput()
    {
        string Generate()
        {
            var build = new Build("", "[assembly: LuaCallCSharp(Namespace = \"System.Numerics\")]",
                language: LanguageVersion.CSharp7_3);
            Assert.Contains("BigInteger.Pow(", build.Code);
            return build.Code.Replace(build.Name, "");
        }
        Assert.Equal(Generate(), Generate());
    }
}
