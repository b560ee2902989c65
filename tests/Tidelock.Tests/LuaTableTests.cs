namespace Tidelock.Tests;

public class LuaTableTests : EnvTest
{
    [Fact]
    public void KeysMayBeOfAnyType()
    {
        var table = Env.NewTable();
        object[] keys = [1, 1.5, "1", true, Team.Red, new Unit(), Env.NewTable()];
        for (int i = 0; i < keys.Length; i++) table.Set(keys[i], i);
        Assert.Equal(Enumerable.Range(0, keys.Length), keys.Select(table.Get<object, int>));
    }

    [Fact]
    public void TheIndexersReadAndWriteObjects()
    {
        var table = Eval<LuaTable>("{ 'first', name = 'ann' }");
        table["hp"] = 3;
        table[2] = "second";
        Assert.Equal(["ann", 3L, "first", "second", null],
            new[] { table["name"], table["hp"], table[1], table[2], table["absent"] });
    }

    [Fact]
    public void SettingNullRemovesTheKey()
    {
        var table = Eval<LuaTable>("{ name = 'ann' }");
        table.Set<string, string>("name", null);
        Assert.False(table.ContainsKey("name"));
    }

    [Fact]
    public void ANullKeyIsAnError() => Fails(() => Env.NewTable().Set<string, int>(null, 1), "nil");

    [Fact]
    public void AnAbsentKeyIsNullOrFalseOrAnError()
    {
        var table = Env.NewTable();
        Assert.Null(table.Get<string>("absent"));
        Assert.Null(table.Get<int?>("absent"));
        Assert.False(table.Get<bool>("absent"));
        Refuses(() => table.Get<int>("absent"), "absent", "int expected", "nil");
        Refuses(() => table.Get<Vec3>("absent"), "absent", "Vec3 expected", "nil");
    }

    [Fact]
    public void AWrongValueNamesItsKeyAndBothTypes()
    {
        var table = Eval<LuaTable>("{ level = 'high', ratio = 1.5 }");
        Refuses(() => table.Get<int>("level"), "level", "int expected", "string 'high'");
        Refuses(() => table.Get("ratio", out int _), "ratio", "int expected", "fraction");
        Assert.Equal(1.5, table.Get<double>("ratio"));
    }

    [Fact]
    public void PathsReachNestedTables()
    {
        Env.DoString("config = { window = { width = 640 } }");
        Env.Global.SetInPath("config.window.title", "game");
        Assert.Equal(640, Env.Global.GetInPath<int>("config.window.width"));
        Assert.Equal("game", Eval<string>("config.window.title"));
        Assert.Null(Env.Global.GetInPath<string>("config.window.icon"));
    }

    [Fact]
    public void ForEachVisitsTheKeysOfTheTypeAskedFor()
    {
        var seen = new Dictionary<string, int>();
        Eval<LuaTable>("{ a = 1, b = 2, [true] = 3, 4 }").ForEach<string, int>(seen.Add);
        Assert.Equal(new Dictionary<string, int> { ["a"] = 1, ["b"] = 2 }, seen);
    }

    [Theory]
    [InlineData(3)]
    [InlineData(20000)]
    public void ForEachNests(int size)
    {
        var table =
            Eval<LuaTable>($"(function(t) for i = 1, {size} do t['k' .. i] = i end return t end)({{}})");
        var inner = Eval<LuaTable>("{ other = 0 }");
        long sum = 0;
        table.ForEach((string key, int value) =>
        {
            inner.ForEach((string _, int zero) => sum += zero);
            sum += key == "k" + value ? value : 0;
        });
        Assert.Equal(size * (size + 1L) / 2, sum);
    }

    [Fact]
    public void ForEachLetsItsActionClearEntries()
    {
        var table = Eval<LuaTable>("{ a = 1, b = 2, c = 3 }");
        table.ForEach<string, int>((key, _) => table.Set<string, object>(key, null));
        Assert.Empty(table.GetKeys());
    }

    [Fact]
    public void AnExceptionLeavesForEachUnchanged()
    {
        var table = Eval<LuaTable>("{ 1, 2 }");
        Assert.Throws<TimeoutException>(
            () => table.ForEach<int, int>((_, _) => throw new TimeoutException()));
        Assert.Equal(2, table.Length);
    }

    [Fact]
    public void GetKeysListsAllKeysOrThoseOfOneType()
    {
        var table = Eval<LuaTable>("{ 'a', 'b', name = 1 }");
        Assert.Equal([1L, 2L, "name"], table.GetKeys().Cast<object>().OrderBy(key => key.ToString()));
        Assert.Equal([1, 2], table.GetKeys<int>().Order());
        Assert.Equal(["name"], table.GetKeys<string>());
    }

    [Fact]
    public void CastCopiesIntoClassesStructsAndCollections()
    {
        Assert.Equal("soup", Eval<LuaTable>("{ name = 'soup' }").Cast<Recipe>().name);
        Assert.Equal(new Vec3(1, 0, 3), Eval<LuaTable>("{ x = 1, z = 3 }").Cast<Vec3>());
        Assert.Equal([1, 2], Eval<LuaTable>("{ 1, 2 }").Cast<int[]>());
        Assert.Equal([Team.Red], Eval<LuaTable>("{ 'Red' }").Cast<List<Team>>());
        Assert.Equal(0.5, Eval<LuaTable>("{ half = 0.5 }").Cast<Dictionary<string, double>>()["half"]);
    }

    [Fact]
    public void CastToAnInterfaceIsALiveView()
    {
        var table = Eval<LuaTable>("{ Count = 1, Next = function(self) return self.Count + 1 end }");
        var counter = table.Cast<ICounter>();
        table.Set("Count", 5);
        Assert.Equal(6, counter.Next());
    }

    [Fact]
    public void ReferencesToOneTableAreEqual()
    {
        Env.DoString("shared = {}");
        LuaTable first = Env.Global.Get<LuaTable>("shared"), second = Env.Global.Get<LuaTable>("shared");
        Assert.True(first.Equals(second));
        Assert.Equal(first.GetHashCode(), second.GetHashCode());
        Assert.False(first.Equals(Env.NewTable()));
    }
}
