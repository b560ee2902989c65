using System.Text;

namespace Tidelock.Tests;

public class LimitTests : EnvTest
{
    const string Endless = "local function f() F.Faults():Guard(f) end; f()";
    const string Chain = "local recipe; for _ = 1, ... do recipe = { next = recipe } end; return recipe";

    [Fact]
    public void NinetyNestedCallsWork()
    {
        Func<int, int> descend = null;
        Env.Global.Set<string, Func<int, int>>("back", depth => descend(depth));
        descend = Eval<Func<int, int>>("function(depth) return depth == 0 and 0 or back(depth - 1) + 1 end");
        Assert.Equal(90, descend(90));
    }

    [Theory]
    [InlineData(Endless)]
    [InlineData("local function f() F.Faults():Guard(coroutine.wrap(f)) end; f()")]
    [InlineData("function again() run('again()') end; again()")]
    [InlineData("""
        local t = setmetatable({}, { __index = function(t, key) return F.LuaValues.GetInt(t, key) + 1 end })
        return t.key
        """)]
    [InlineData("local function f() return f() + 1 end; f()")]
    public void EndlessRecursionGivesAShortError(string code)
    {
        Env.Global.Set<string, Action<string>>("run", chunk => Env.DoString(chunk));
        AssertShort(Fails(code, "stack overflow"));
        Assert.Equal(2, Eval<int>("F.Delegates.Apply(F.Unit.Max, 1, 2)"));
    }

    [Fact]
    public void EndlessRecursionIsCaughtOnASmallStack()
    {
        Exception caught = null;
        var thread = new Thread(
            () => caught = Record.Exception(() => Env.DoString(Endless)),
            maxStackSize: 1024 * 1024);
        thread.Start();
        thread.Join();
        AssertMentions(Assert.IsAssignableFrom<LuaException>(caught), "stack overflow");
    }

    [Fact]
    public void NinetyNestedTablesConvert() =>
        Assert.Equal(90, Recipe.Depth(Env.LoadString<Func<int, Recipe>>(Chain)(90)));

    [Fact]
    public void TablesNestedTooDeeplyAreRefused()
    {
        var chain = Env.LoadString<Func<int, Recipe>>(Chain);
        var exception = Assert.ThrowsAny<Exception>(() => chain(100_000));
        AssertMentions(exception, "nested");
        AssertShort(exception);
        Assert.Equal(90, Recipe.Depth(chain(90)));
    }

    [Theory]
    [InlineData("tree.left = tree")]
    // Exponential, for a converter that goes on after one branch has failed.
    [InlineData("tree.left = tree; tree.right = tree")]
    [InlineData("tree.children = { tree, tree }")]
    [InlineData("tree.named = { self = tree }")]
    public void ACyclicTableIsRefused(string link)
    {
        Env.DoString("tree = {}; " + link);
        Refuses(() => Env.Global.Get<Tree>("tree"), "nested");
    }

    static void AssertShort(Exception exception) =>
        Assert.InRange(Encoding.UTF8.GetByteCount(exception.Message), 1, 8 * 1024 - 1);

    public class Tree
    {
        public Tree left, right;
        public List<Tree> children;
        public Dictionary<string, Tree> named;
    }
}
