using Features;
using Workload;

namespace Tidelock.Bench;

/// <summary>NLua. C# uses <c>LuaFunction.Call</c>, which NLua's own delegates only wrap.</summary>
internal sealed class NLuaBinding : Binding
{
    private static readonly string Prelude = ReadScript("Bindings/nlua.lua");
    private readonly NLua.Lua lua = new();

    public NLuaBinding()
    {
        lua.State.Encoding = System.Text.Encoding.UTF8;
        lua.DoString(Prelude);
    }

    // It converts no table, gives a byte[] as an object, and infers no type argument. It raises an
    // exception in Lua by jumping over managed frames, after which .NET on Linux hangs or aborts.
    public override string[] Unsupported =>
    [
        "table.to_array.", "table.to_list.", "table.to_dictionary.", "table.to_class", "table.to_struct",
        "bytes.64.out", "bytes.64k.out", "call.generic", "call.exception",
    ];

    protected override Spelling Spelling => Spelling.NLua;

    public override Func<int, double> Function(string chunk)
    {
        var function = (NLua.LuaFunction)Evaluate(chunk)!;
        return n => Convert.ToDouble(function.Call(n)[0]);
    }

    public override void Dispose() => lua.Dispose();

    public override IEnumerable<Case> Features()
    {
        lua.LoadCLRPackage();
        Load("Await/by_hand.lua");
        Load("Await/await.lua");
        NLua.LuaFunction identity = lua.GetFunction("identity"), length = lua.GetFunction("length");
        NLua.LuaFunction fail = lua.GetFunction("fail"), newTable = lua.LoadString("return {}", "new");
        Func<int, double> wrapped = Function("return coroutine.wrap(echo_forever)");
        int next = 0;
        return
        [
            .. FromLua("features", "prepare()"),
            Case.Sum("to_lua.call.boxed", () => (int)(long)identity.Call(1L)[0]),
            Case.Sum("to_lua.text.fresh", () => (int)(long)length.Call(Text.Name(next++))[0] / 16),
            Case.Sum("to_lua.object.fresh", () => ((Unit)identity.Call(new Unit())[0]).hp),
            Case.Sum("to_lua.table.path", () => lua.GetInteger("config.audio.volume")),
            Case.Sum("to_lua.table.new", () =>
            {
                using var table = (NLua.LuaTable)newTable.Call()[0];
                table[(object)"id"] = 1;
                return (int)(long)table[(object)"id"];
            }),
            ForEach(10),
            ForEach(100000),
            Case.Throws<NLua.Exceptions.LuaException>("to_lua.error", () => fail.Call()),
            Case.Sum("to_lua.do_string", () => (int)(long)lua.DoString("return 1")[0]),
            .. AwaitCases.All(AsTask, Tick),
            Case.Sum("to_lua.coroutine.resume", () => (int)wrapped(1)),
        ];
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

    protected override object? Evaluate(string chunk) => lua.DoString(chunk)?.FirstOrDefault();

    private Case ForEach(int size)
    {
        var table = new Lazy<NLua.LuaTable>(() => (NLua.LuaTable)Evaluate($"return sequence({size})")!);
        return Case.Sum($"to_lua.table.for_each.{size}",
            () => (int)table.Value.Values.Cast<long>().Sum() / size);
    }

    private Func<int, Task<int>> AsTask(string name)
    {
        var start = (NLua.LuaFunction)Evaluate($"return as_task({name})")!;
        return Tasks.From((source, argument) => start.Call(source, argument));
    }
}
