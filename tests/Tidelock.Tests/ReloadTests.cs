using System.Text;

namespace Tidelock.Tests;

/// <summary>What only C# can see of a reload. tests/conformance/reload.lua has the rules.</summary>
[Collection(nameof(Alone))]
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
            new LuaOptions { Sandbox = new(), TimeLimit = TimeSpan.FromSeconds(2) });
        boxed.AddLoader((ref string name) => Encoding.UTF8.GetBytes(source));
        boxed.DoString("M = require 'm'; assert(not tidelock.reload)");
        source = source.Replace("1", "2");
        boxed.Reload("m");
        source = "M.Next = nil; while true do end";
        Assert.ThrowsAny<LuaException>(() => boxed.Reload("m"));
        Assert.Equal([2L], boxed.DoString("return M.Next()"));
    }

    [Fact]
    public void OneThatLeavesTheHeapOverItsLimitIsReportedAndCanBeCollected()
    {
        const int limit = 5 << 20;
        using var full = new LuaEnv(new LuaOptions { MemoryLimit = limit });
        full.AddLoader((ref string name) => Encoding.UTF8.GetBytes(source));

        // One more key doubles M. The finalizer makes some strings die only as their table shrinks.
        full.DoString("""
            M = require 'm'
            for i = 2, 1 << 17 do M[i + 0.5] = true end
            late, many = setmetatable({}, { __gc = function() end }), {}
            for i = 1, 100 do late[i] = 'late' .. i end
            for i = 1, 9000 do many[i] = 'many' .. i end
            function drop() if M.extra then late, many = nil end return M.Next() end
            """);
        var drop = full.Global.Get<Func<int>>("drop");
        Assert.Equal(1, drop());
        full.FullGc();
        long before = full.MemoryBytes;

        source = "return { extra = 1, Next = function() return 2 end }";
        Assert.Equal(1, full.Reload("m").Updated);
        Assert.Equal(2, drop());
        full.FullGc();
        Assert.InRange(full.MemoryBytes, Math.Max(before, limit), long.MaxValue);
    }

    [Fact]
    public void ReportsANameThatIsNotUtf8()
    {
        env.DoString("M['caf\\xE9'] = 1");
        source = "return { ['caf\u00E9'] = 2 }";
        Assert.Equal("m.caf\uFFFD stays 1; the new source gives 2", Assert.Single(env.Reload("m").Kept));
    }
}
