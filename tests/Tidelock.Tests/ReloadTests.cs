using System.Text;

namespace Tidelock.Tests;

/// <summary>What only C# can see of a reload. tests/conformance/reload.lua has the rules.</summary>
public sealed class ReloadTests : IDisposable
{
    private const int Limit = 2 << 20;

    private readonly LuaEnv env = new(new LuaOptions { MemoryLimit = Limit });
    private string source = "local M = {}; function M.Next() return 1 end; return M";

    public ReloadTests()
    {
        env.AddLoader((ref string name) => Encoding.Latin1.GetBytes(source));
        env.DoString("M = require 'm'");
    }

    public void Dispose() => env.Dispose();

    [Fact]
    public void HeldValuesRunTheNewCode()
    {
        using var function = env.Global.GetInPath<LuaFunction>("M.Next");
        var next = env.Global.GetInPath<Func<int>>("M.Next");
        var counter = env.Global.Get<ICounter>("M");
        source = source.Replace("1", "2");
        Assert.Equal(1, env.Reload("m").Updated);
        Assert.Equal((2L, 2, 2), (function.Call()[0], next(), counter.Next()));
        Assert.Equal(function, env.Global.GetInPath<LuaFunction>("M.Next"));
    }

    [Fact]
    public void ATableGivenToCSharpIsTheOldModule()
    {
        LuaTable given = null;
        env.Global.Set<string, Action<LuaTable>>("give", table => given = table);
        source = source.Replace("return M", "give(M); return M");
        env.Reload("m");
        Assert.Equal(env.Global.Get<LuaTable>("M"), given);
    }

    [Fact]
    public void RunningOutOfMemoryChangesNothingAndKeepsTheLimit()
    {
        source = "M.Next = nil; for i = 1, 1e9 do M[i] = {} end";
        Assert.Contains("not enough memory", Assert.Throws<LuaException>(() => env.Reload("m")).Message);
        Assert.Equal([1L, 0L], env.DoString("return M.Next(), #M"));
        Assert.Throws<LuaException>(() => env.DoString($"return ('x'):rep({Limit})"));
    }

    [Fact]
    public void ASandboxIsReloadedOnlyByTheHostAndWithinItsTimeLimit()
    {
        using var boxed = new LuaEnv(
            new LuaOptions { Sandbox = new(), TimeLimit = TimeSpan.FromSeconds(0.5) });
        boxed.AddLoader((ref string name) => Encoding.UTF8.GetBytes(source));
        boxed.DoString("M = require 'm'; assert(not tidelock.reload)");
        source = source.Replace("1", "2");
        boxed.Reload("m");
        source = "M.Next = nil; while true do end";
        Assert.ThrowsAny<LuaException>(() => boxed.Reload("m"));
        Assert.Equal([2L], boxed.DoString("return M.Next()"));
    }

    [Fact]
    public void ReportsANameThatIsNotUtf8()
    {
        env.DoString("M['caf\\xE9'] = 1");
        source = "return { ['caf\u00E9'] = 2 }";
        Assert.Equal("m.caf\uFFFD stays 1; the new source gives 2", Assert.Single(env.Reload("m").Kept));
    }
}
