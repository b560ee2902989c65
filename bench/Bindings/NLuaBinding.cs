using Workload;

namespace Tidelock.Bench;

/// <summary>NLua. C# uses <c>LuaFunction.Call</c>, which NLua's own delegates only wrap.</summary>
internal sealed class NLuaBinding : Binding
{
    private readonly NLua.Lua lua = new();

    public NLuaBinding()
    {
        lua.DoString(ReadScript("Bindings/nlua.lua"), "@nlua.lua");
        lua.DoString(ReadScript("cases.lua"), "@cases.lua");
    }

    public override IEnumerable<Case> FromLua()
    {
        NLua.LuaTable cases = lua.GetTable("cases");
        for (int i = 1; cases[i] is NLua.LuaTable entry; i++)
        {
            var run = (NLua.LuaFunction)entry["run"];
            yield return new((string)entry["name"], n => Convert.ToDouble(run.Call(n)[0]));
        }
    }

    // Those that it gets right as they are written.
    public override IEnumerable<Case> Features()
    {
        lua.DoString(ReadScript("Features/features.lua"), "@features.lua");
        NLua.LuaTable cases = lua.GetTable("features");
        for (int i = 1; cases[i] is NLua.LuaTable entry; i++)
        {
            var run = new Lazy<NLua.LuaFunction>(() => (NLua.LuaFunction)((NLua.LuaFunction)entry["prepare"]).Call()[0]);
            yield return new((string)entry["name"], n => Convert.ToDouble(run.Value.Call(n)[0])) { MayFail = true };
        }
    }

    public override IEnumerable<Case> ToLua()
    {
        NLua.LuaFunction tick = lua.GetFunction("tick"), add = lua.GetFunction("add");
        NLua.LuaFunction count = lua.GetFunction("count_units"), echo = lua.GetFunction("echo");
        NLua.LuaFunction measure = lua.GetFunction("measure");
        NLua.LuaTable table = lua.GetTable("script");
        Unit a = new(), b = new(), c = new();

        return
        [
            Case.Total("to_lua.void", _ => tick.Call(), () => lua.GetNumber("ticks")),
            Case.Sum("to_lua.int2", () => (int)(long)add.Call(0, 1)[0]),
            Case.Sum("to_lua.object3", () => (int)(long)count.Call(a, b, c)[0]),
            Case.Sum("to_lua.struct", () => (int)((Vec3)echo.Call(new Vec3(1, 2, 3))[0]).x),
            Case.Sum("to_lua.string", () => (int)(long)measure.Call("fire_ball")[0] / 9),
            // A key typed as string would be split into a path.
            Case.Sum("to_lua.table.get", () => (int)(long)table[(object)"level"]),
            Case.Last("to_lua.table.set", i => table[(object)"count"] = i, () => (long)table["count"]),
        ];
    }
}
