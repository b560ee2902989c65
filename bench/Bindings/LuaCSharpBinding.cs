using Lua;
using Lua.Standard;
using Workload;

namespace Tidelock.Bench;

/// <summary>Lua-CSharp, with generated wrappers and its allocation-free stack API.</summary>
internal sealed class LuaCSharpBinding : Binding
{
    private readonly LuaState state = LuaState.Create();

    public LuaCSharpBinding()
    {
        state.OpenStandardLibraries();
        // Static members and constructors are reached through an instance.
        var types = new Lua.LuaTable
        {
            ["Unit"] = new LuaUnit(),
            ["Vec3"] = new LuaVec3(default),
            ["World"] = new LuaWorld(0),
            ["Team"] = new Lua.LuaTable { ["Red"] = (int)Team.Red },
        };
        state.Environment["CS"] = new Lua.LuaTable { ["Workload"] = types };
        Finish(state.DoStringAsync(ReadScript("cases.lua"), "@cases.lua"));
    }

    public override string[] Unsupported =>
        ["method.overload", "array.", "list.", "dictionary.", "delegate.", "event."];

    public override IEnumerable<Case> FromLua()
    {
        var cases = state.Environment["cases"].Read<Lua.LuaTable>();
        for (int i = 1; cases[i].TryRead(out Lua.LuaTable entry); i++)
        {
            LuaValue run = entry["run"];
            yield return new(entry["name"].Read<string>(), n => Call(run, n).Read<double>());
        }
    }

    // The other features would each need a wrapper written by hand.
    public override IEnumerable<Case> Features()
    {
        state.Environment["CS"].Read<Lua.LuaTable>()["Features"] = new Lua.LuaTable();
        Finish(state.DoStringAsync(ReadScript("Features/features.lua"), "@features.lua"));
        var cases = state.Environment["features"].Read<Lua.LuaTable>();
        for (int i = 1; cases[i].TryRead(out Lua.LuaTable entry); i++)
        {
            string name = entry["name"].Read<string>();
            if (!name.StartsWith("pure.", StringComparison.Ordinal)) continue;
            LuaValue run = Call(entry["prepare"]);
            yield return new(name, n => Call(run, n).Read<double>()) { MayFail = true };
        }
    }

    public override IEnumerable<Case> ToLua()
    {
        Lua.LuaTable globals = state.Environment;
        LuaValue tick = globals["tick"], add = globals["add"], count = globals["count_units"];
        LuaValue echo = globals["echo"], measure = globals["measure"];
        var table = globals["script"].Read<Lua.LuaTable>();
        LuaValue a = new LuaUnit(), b = new LuaUnit(), c = new LuaUnit();

        return
        [
            Case.Total("to_lua.void", _ => Call(tick), () => globals["ticks"].Read<double>()),
            Case.Sum("to_lua.int2", () => Call(add, 0, 1).Read<int>()),
            Case.Sum("to_lua.object3", () => Call(count, a, b, c).Read<int>()),
            Case.Sum("to_lua.struct", () => (int)Call(echo, new LuaVec3(new(1, 2, 3))).Read<LuaVec3>().X),
            Case.Sum("to_lua.string", () => Call(measure, "fire_ball").Read<int>() / 9),
            Case.Sum("to_lua.table.get", () => table["level"].Read<int>()),
            Case.Last("to_lua.table.set", i => table["count"] = i, () => table["count"].Read<double>()),
        ];
    }

    // Nothing in the workload awaits, so every task is complete when it is returned.
    private static T Finish<T>(ValueTask<T> task) => task.GetAwaiter().GetResult();

    // The workload's functions return at most one value.
    private LuaValue Call(LuaValue function, params ReadOnlySpan<LuaValue> arguments)
    {
        int bottom = state.Stack.Count;
        state.Push(function);
        state.Push(arguments);
        return Finish(state.CallAsync(bottom, bottom)) == 0 ? LuaValue.Nil : state.Pop();
    }
}
