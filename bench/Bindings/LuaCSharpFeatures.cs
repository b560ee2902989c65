// The wider set's types for Lua-CSharp. It converts no table, so these copy them as its users would.
using System.Runtime.CompilerServices;
using Features;
using Lua;

namespace Tidelock.Bench;

[LuaObject]
internal sealed partial class LuaText
{
    [LuaMember] public static string Page => Text.Page;

    [LuaMember] public static string Name(int i) => Text.Name(i);
    [LuaMember] public static string Line(int i) => Text.Line(i);
    [LuaMember] public static int Length(string text) => Text.Length(text);
}

[LuaObject]
internal sealed partial class LuaCalls
{
    [LuaMember]
    public static int Count(Lua.LuaTable table)
    {
        var values = new int[table.ArrayLength];
        for (int i = 0; i < values.Length; i++) values[i] = table[i + 1].Read<int>();
        return Calls.Count(values);
    }

    [LuaMember]
    public static int CountNames(Lua.LuaTable table)
    {
        var names = new List<string>(table.ArrayLength);
        foreach ((_, LuaValue name) in table) names.Add(name.Read<string>());
        return Calls.CountNames(names);
    }

    [LuaMember]
    public static int CountPrices(Lua.LuaTable table)
    {
        var prices = new Dictionary<string, int>(table.HashMapCount);
        foreach ((LuaValue name, LuaValue price) in table) prices.Add(name.Read<string>(), price.Read<int>());
        return Calls.CountPrices(prices);
    }

    [LuaMember]
    public static int Apply(Lua.LuaTable table) => Calls.Apply(new Settings
    {
        width = table["width"].Read<int>(),
        height = table["height"].Read<int>(),
        title = table["title"].Read<string>(),
        visible = table["visible"].Read<bool>(),
    });

    [LuaMember]
    public static int CallBack(Lua.LuaFunction callback) =>
        Calls.CallBack(value => LuaCSharpBinding.Current.Call(callback, value).Read<int>());

    [LuaMember] public static int Keep(Lua.LuaTable table) => table == null ? 0 : 1;
    [LuaMember] public static void Fail() => Calls.Fail();
}

[LuaObject]
internal sealed partial class LuaLevel : Level0
{
    [LuaMetamethod(LuaObjectMetamethod.Call)] public static LuaLevel New() => new();
    [LuaMember] public new int Root() => base.Root();
}

[LuaObject]
internal sealed partial class LuaWidget : Widget
{
    private static readonly ConditionalWeakTable<Lua.LuaFunction, Action> Handlers = [];

    [LuaMember] public new string Text { get => base.Text; set => base.Text = value; }
    [LuaMember] public new LuaVec3 Position { get => new(base.Position); set => base.Position = value.Value; }
    [LuaMember] public new float Alpha { get => base.Alpha; set => base.Alpha = value; }

    [LuaMetamethod(LuaObjectMetamethod.Call)] public static LuaWidget New() => new();
    [LuaMember] public new void SetActive(bool isActive) => base.SetActive(isActive);
    [LuaMember] public new void Click() => base.Click();
    [LuaMember] public new LuaWidget Child(string name) => new() { Text = name };

    [LuaMember("Clicked")]
    public void ChangeClicked(string sign, Lua.LuaFunction function)
    {
        Action handler = Handlers.GetValue(function, f => () => LuaCSharpBinding.Current.Call(f));
        if (sign == "+") Clicked += handler;
        else Clicked -= handler;
    }
}

[LuaObject]
internal sealed partial class LuaService
{
    [LuaMember] public static Task<int> Cached() => Service.Cached();
    [LuaMember] public static Task<int> Request() => Service.Request();
}
