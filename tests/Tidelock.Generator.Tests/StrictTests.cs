namespace Tidelock.Generator.Tests;

public sealed class StrictTests
{
    // Generated code serves the whole process, so no other test may export these delegates and interfaces.
    private static readonly Build Game = new("""
        public class Mentioned
        {
            public int Plain() => 1;
            public int Length(ReadOnlySpan<char> text) => text.Length;
            public string Shared(Func<string, string> f) => f("a");
            public int Unshared(Func<sbyte, int> f) => f(1);
            public void Use(IFormatProvider provider) { }
        }
        public class Stranger : Mentioned, IDisposable { public void Dispose() { } public int Own() => 1; }
        public struct Loose { public int x; }
        public enum Unseen { One }
        [LuaCallCSharp] public class A
        {
            public static Mentioned Known() => new Mentioned();
            public static object Unknown() => new Stranger();
            public static object Boxed() => new Loose();
            public static void Drop(IDisposable each) { }
            public static string Take<T>() => typeof(T).Name;
            public static string Take<T>(int count) => typeof(T).Name + count;
            [LuaCallCSharp] static void Instantiations() => Take<int>(1);
        }
        """);

    [Theory]
    [InlineData("G.A.Known():Plain()", "1")]
    [InlineData("G.A.Known():Shared(string.upper)", "A")]
    [InlineData("G.A.Unknown():Plain(), G.A.Unknown():Dispose()", "1")]
    [InlineData("G.A['Take<int>'](2)", "Int322")]
    [InlineData("G.A['Take<string>']()", "String")]
    public void WhatTheRootsKeepWorks(string script, string result) =>
        Assert.Equal(result, Game.Run("return " + script));

    [Theory]
    [InlineData("G.Unseen.One", "Unseen; mark it [LuaCallCSharp]")]
    [InlineData("G.A.Unknown():Own()", "may lack Stranger.Own; mark Stranger [LuaCallCSharp]")]
    [InlineData("G.A.Boxed().x", "may lack Loose.x")]
    [InlineData("G.A['Take<int>']()", "may lack A.Take<int>")]
    [InlineData("G.A.Known():Length('a')", "a span cannot be boxed; mark Mentioned [LuaCallCSharp]")]
    [InlineData("G.A.Known():Unshared(math.abs)", "Func<sbyte, int>, as no code was generated for it")]
    [InlineData("G.A.Known():Use({})", "IFormatProvider, as no code was generated for it")]
    public void WhatADeviceMayLackIsRefusedByName(string script, string message) =>
        Assert.Contains(message, Game.Fail("return " + script));

    [Fact]
    public void TheModeCannotChangeOnceItIsInUse()
    {
        Game.Run("return G.A");
        LuaCode.Mode = CodeMode.Strict;
        Assert.Throws<InvalidOperationException>(() => LuaCode.Mode = CodeMode.Automatic);
    }
}
