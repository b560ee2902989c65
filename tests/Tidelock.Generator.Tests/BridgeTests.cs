namespace Tidelock.Generator.Tests;

/// <summary>Delegates and interfaces need no list.</summary>
public sealed class BridgeTests
{
    [Fact]
    public void AParameterGetsItsBridge()
    {
        var build = new Build("""
            public struct Point { public int x; }
            public delegate void Fill(Span<int> values, out Point? last);
            [LuaCallCSharp] public class A
            {
                public static int Apply(Func<Point, int> f) => f(new Point { x = 4 });
                public static int All(List<Func<long>> all) => (int)all.Sum(f => f());
                public static int Filled(Fill fill)
                {
                    var values = new int[2];
                    fill(values, out Point? last);
                    return values[1] + last.Value.x;
                }
            }
            """);
        Assert.Equal("5 2 9", build.Run("""
            return G.A.Apply(function(p) return p.x + 1 end), G.A.All({ function() return 2 end }),
              G.A.Filled(function(values) values[1] = 8 return { x = 1 } end)
            """));
    }

    [Fact]
    public void CallsSuchAsGetAreFollowedThroughWrappers()
    {
        var build = new Build("""
            public interface IScript { int Level { get; } }
            [LuaCallCSharp] public static class A
            {
                static T Global<T>(this LuaEnv env, string name) => env.Global.Get<T>(name);
                static Func<T, T> Mapping<T>(LuaEnv env) => env.Global<Func<T, T>>("twice");
                public static string Run(LuaEnv env) => env.Global<IScript>("script").Level
                    + " " + Mapping<short>(env)(4) + " " + env.LoadString<Func<byte>>("return 3")();
            }
            """);
        Assert.Equal("2 8 3",
            build.Run("script = { Level = 2 } function twice(n) return 2 * n end return G.A.Run(luaenv)"));
    }

    [Fact]
    public void ADefaultMemberRunsUnlessTheTableHasIt()
    {
        var build = new Build("""
            public interface IGreeter
            {
                string Name { get; }
                string Title => "Dr";
                string Greet() => Title + " " + Name;
                T Make<T>();
            }
            [LuaCallCSharp] public class A
            {
                public static string Greet(IGreeter greeter) => greeter.Greet();
                public static int Make(IGreeter greeter) => greeter.Make<int>();
            }
            """);
        Assert.Equal("Dr Ada Ms Ada hi", build.Run("""
            return G.A.Greet({ Name = 'Ada' }), G.A.Greet({ Name = 'Ada', Title = 'Ms' }),
              G.A.Greet({ Greet = function() return 'hi' end })
            """));
        Assert.Contains("cannot implement IGreeter.Make: it is generic", build.Fail("G.A.Make({})"));
    }
}
