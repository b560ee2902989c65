using System.Runtime.CompilerServices;

namespace Tidelock.Tests;

public class WrapperLifetimeTests : EnvTest
{
    [Fact]
    public void AForgottenWrapperLetsGoWithNoTick()
    {
        Env.DoString("watched = setmetatable({}, { __mode = 'v' })");
        Forget(() => Eval<LuaTable>("(function(t) watched[1] = t return t end)({})"));
        Heap.Collect();
        Assert.True(Eval<bool>("collectgarbage() and watched[1] == nil"));
    }

    [Fact]
    public void AWrapperThatAFinalizerRevivesNeverMeansAnotherValue()
    {
        var revived = new List<LuaTable>();
        Forget(() => new Reviver(Eval<LuaTable>("{ name = 'old' }"), revived));
        Heap.Collect();
        Env.Tick();
        LuaTable[] others = [.. Enumerable.Range(0, 100).Select(_ => Eval<LuaTable>("{ name = 'new' }"))];

        LuaTable old = Assert.Single(revived);
        Assert.Throws<ObjectDisposedException>(() => old.Get<string>("name"));
        old.Dispose();
        Env.FullGc();
        Assert.All(others, other => Assert.Equal("new", other.Get<string>("name")));
    }

    [Fact]
    public void ADelegateOutlivesCollectionsAndIsLikeAnyOther()
    {
        var twice = Eval<Func<int, int>>("function(x) return 2 * x end");
        Heap.Collect();
        Env.Tick();
        Func<int, int> both = twice + (x => x);
        Assert.Equal(6, twice(3));
        Assert.Equal(8, twice.DynamicInvoke(4));
        Assert.Equal(typeof(int), twice.Method.ReturnType);
        Assert.Single((both - twice).GetInvocationList());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Forget(Func<object> make) => make();

    sealed class Reviver(LuaTable table, List<LuaTable> revived)
    {
        ~Reviver() => revived.Add(table);
    }
}
