using Features;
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
        var workload = new Lua.LuaTable
        {
            ["Unit"] = new LuaUnit(),
            ["Vec3"] = new LuaVec3(default),
            ["World"] = new LuaWorld(0),
            ["Team"] = new Lua.LuaTable { ["Red"] = (int)Team.Red, ["Blue"] = (int)Team.Blue },
        };
        var features = new Lua.LuaTable
        {
            ["Text"] = new LuaText(),
            ["Calls"] = new LuaCalls(),
            ["Level0"] = new LuaLevel(),
            ["Widget"] = new LuaWidget(),
            ["Service"] = new LuaService(),
            ["Wide"] = new Lua.LuaFunction((context, _) => new(context.Return(new Twins.Wide()))),
        };
        Twins.Kinds.AddTo(features);
        state.Environment["CS"] = new Lua.LuaTable { ["Workload"] = workload, ["Features"] = features };
    }

    /// <summary>The one that last gave out a function. Wrappers call back into it.</summary>
    public static LuaCSharpBinding Current { get; private set; } = null!;

    // It has no overloads, collections, byte strings, inheritance, generics or conversions of its own.
    public override string[] Unsupported =>
    [
        "method.overload", "array.", "list.", "dictionary.", "delegate.", "loop.index.", "loop.pairs.",
        "bytes.", "table.to_struct", "struct.references.", "member.inherited", "member.many_types",
        "call.generic", "call.extension", "call.nullable", "call.ref", "call.boxing.",
    ];

    protected override Spelling Spelling => Spelling.LuaCSharp;

    public override Func<int, double> Function(string chunk)
    {
        LuaValue function = Run(chunk);
        Current = this;
        return n => Call(function, n).Read<double>();
    }

    public override void Dispose() => state.Dispose();

    public override IEnumerable<Case> Features()
    {
        Load("Await/await.lua");
        Lua.LuaTable globals = state.Environment;
        LuaValue identity = globals["identity"], length = globals["length"], fail = globals["fail"];
        LuaValue wrapped = Run("return coroutine.wrap(echo_forever)");
        var thread = Run("return coroutine.create(echo_forever)").Read<LuaState>();
        var stack = new Lua.Runtime.LuaStack();
        int next = 0;
        return
        [
            .. FromLua("features", "prepare()"),
            Case.Sum("to_lua.call.boxed", () => Finish(state.CallAsync(identity, [1]))[0].Read<int>()),
            Case.Sum("to_lua.call.generic", () => Call(identity, 1).Read<int>()),
            Case.Sum("to_lua.text.fresh", () => Call(length, Text.Name(next++)).Read<int>() / 16),
            Case.Sum("to_lua.object.fresh", () => Call(identity, new LuaUnit()).Read<LuaUnit>().hp),
            Case.Sum("to_lua.table.path", () => globals["config"].Read<Lua.LuaTable>()["audio"]
                .Read<Lua.LuaTable>()["volume"].Read<int>()),
            Case.Sum("to_lua.table.to_class", () => LuaCalls.Apply(globals["settings"].Read<Lua.LuaTable>())),
            Case.Sum("to_lua.table.new", () => new Lua.LuaTable { ["id"] = 1 }["id"].Read<int>()),
            ForEach(10),
            ForEach(100000),
            Case.Throws<LuaRuntimeException>("to_lua.error", () => Call(fail)),
            Case.Sum("to_lua.do_string", () => Run("return 1").Read<int>()),
            .. AwaitCases.All(name => AsTask(globals[name]), Tick),
            Case.Sum("to_lua.coroutine.resume", () =>
            {
                stack.Clear();
                stack.Push(1);
                return Finish(thread.ResumeAsync(stack)) == 2 ? stack[1].Read<int>() : 0;
            }),
            Case.Sum("to_lua.coroutine.wrap", () => Call(wrapped, 1).Read<int>()),
        ];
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

    // The workload's functions return at most one value.
    public LuaValue Call(LuaValue function, params ReadOnlySpan<LuaValue> arguments) =>
        Finish(Start(function, arguments)) == 0 ? LuaValue.Nil : state.Pop();

    protected override object? Evaluate(string chunk) =>
        Run(chunk).TryRead(out object? result) ? result : null;

    // Only for what never waits, whose task is complete when it is returned.
    private static T Finish<T>(ValueTask<T> task) => task.GetAwaiter().GetResult();

    private LuaValue Run(string chunk) => Finish(state.DoStringAsync(chunk)).FirstOrDefault();

    private ValueTask<int> Start(LuaValue function, params ReadOnlySpan<LuaValue> arguments)
    {
        int bottom = state.Stack.Count;
        state.Push(function);
        state.Push(arguments);
        return state.CallAsync(bottom, bottom);
    }

    private Func<int, Task<int>> AsTask(LuaValue function) => async argument =>
    {
        await Start(function, argument);
        return state.Pop().Read<int>();
    };

    private Case ForEach(int size)
    {
        var table = new Lazy<Lua.LuaTable>(() => Run($"return sequence({size})").Read<Lua.LuaTable>());
        return Case.Sum($"to_lua.table.for_each.{size}", () =>
        {
            int sum = 0;
            foreach ((_, LuaValue value) in table.Value) sum += value.Read<int>();
            return sum / size;
        });
    }
}
