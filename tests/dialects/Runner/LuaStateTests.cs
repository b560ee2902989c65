using System;
using System.IO;
using System.Linq;
using System.Text;
#if NET
using System.Text.Json;
#endif
using Tidelock.ToLua;
using UnityEngine;

namespace DialectTests
{
    /// <summary>Written as a ToLua game is, with only its <c>using</c> line changed.</summary>
    public static class LuaStateTests
    {
        public static void CallsInEveryStyle()
        {
            using LuaState lua = Open(@"
                m = {}
                function m.sum(first, ...) return first and first + m.sum(...) or 0 end");
            using LuaFunction sum = lua.GetFunction("m.sum");
            Check.Equal(3, sum.Invoke<int, int, int>(1, 2));
            Check.Equal(21, sum.Invoke<int, int, int, int, int, int, int>(1, 2, 3, 4, 5, 6));
            Check.Equal(7, sum.ToDelegate<Func<int, int, int>>()(3, 4));
            Check.Equal<object>(5.0, sum.LazyCall(2, 3)[0]);
            Check.Equal(9, lua.Invoke<int, int, int>("m.sum", 4, 5, true));
            Check.Equal(11, lua.GetTable("m").Invoke<int, int, int>("sum", 5, 6));
            Check.Equal(0, lua.Invoke<int>("m.absent", false));
            Check.Equal(true, lua.GetFunction("no.such.thing", false) == null && lua.CheckTop());
        }

#if NET
        public static void TablesSerializeAsTheirEntries()
        {
            using LuaState lua = Open(@"
                t = { b = { 1, 2.5, 'x' }, a = true, c = { [3] = {} } }
                long = { id = int64.new('9007199254740993') }
                bad = { [1.5] = 1 }");
            const string Text = @"{""a"":true,""b"":[1,2.5,""x""],""c"":{""3"":{}}}";
            LuaTable table = lua.GetTable("t");
            Check.Equal(Text, JsonSerializer.Serialize(table));
            Check.Equal(Text, JsonSerializer.Serialize<Tidelock.LuaTable>(table));
            Check.Equal($"[{Text}]", JsonSerializer.Serialize(new object[] { table }));
            Check.Equal(@"{""id"":9007199254740993}",
                JsonSerializer.Serialize(lua.GetTable("long")));
            Check.Throws<JsonException>(
                () => JsonSerializer.Serialize(lua.GetTable("bad")), "Double");
        }
#endif

        public static void StagedCallsPassEveryKindOfValue()
        {
            using LuaState lua = Open("function echo(...) return ... end");
            LuaFunction echo = lua.GetFunction("echo");
            echo.BeginPCall();
            echo.Push(1.5);
            echo.Push(null);
            echo.Push(long.MaxValue);
            echo.Push(new Vector3(1, 2, 3));
            echo.PushByteBuffer(new byte[] { 104, 105, 33 }, 2);
            echo.Push(echo);
            echo.PushArgs(new object[] { true, 4 });
            echo.PCall();
            Check.Equal(1.5, echo.CheckNumber());
            Check.Equal(null, echo.CheckString());
            Check.Equal(long.MaxValue, echo.CheckLong());
            Check.Equal(new Vector3(1, 2, 3), echo.CheckVector3());
            Check.Equal<object>("hi", echo.CheckVariant());
            Check.Equal(true, echo.CheckLuaFunction() == echo && echo.CheckBoolean());
            Check.Equal<object>((byte)4, echo.CheckObject(typeof(byte)));
            Check.Equal(null, echo.CheckVariant());
            echo.EndPCall();
            Check.Equal(true, lua.CheckTop());
        }

        public static void StagedCallsNest()
        {
            using LuaState lua =
                Open("function down(n, again) return n == 0 and 0 or n + again(n - 1), n end");
            LuaFunction down = lua.GetFunction("down");
            int Down(int n)
            {
                down.BeginPCall();
                down.Push(n);
                down.Push((Func<int, int>)Down);
                down.PCall();
                int total = down.CheckValue<int>();
                Check.Equal(n, down.CheckValue<int>());
                down.EndPCall();
                return total;
            }
            Check.Equal(210, Down(20));
        }

        public static void AStepThatFailsEndsItsCall()
        {
            using LuaState lua = Open("function pick(fails) assert(not fails, 'sunk') return 'text' end");
            LuaFunction pick = lua.GetFunction("pick");
            pick.BeginPCall();
            pick.Push(true);
            Check.Throws<LuaException>(pick.PCall, "sunk");
            pick.EndPCall();
            pick.BeginPCall();
            pick.PCall();
            Check.Throws<LuaException>(() => pick.CheckNumber(), "bad result #1");
            Check.Throws<LuaException>(() => pick.Push(1), "needs BeginPCall");
            pick.BeginPCall();
            Check.Throws<LuaException>(() => pick.CheckString(), "before PCall");
            Check.Equal(true, lua.CheckTop());
        }

        public static void AnEndedCallHoldsNothing()
        {
            using LuaState lua = Open(@"
                seen = setmetatable({}, { __mode = 'v' })
                function make() seen[1] = {} return seen[1] end");
            LuaFunction make = lua.GetFunction("make");
            make.BeginPCall();
            make.PCall();
            make.EndPCall();
            lua.LuaGC(LuaGCOptions.LUA_GCCOLLECT);
            Check.Equal(true, lua.DoString<bool>("return seen[1] == nil"));
        }

        public static void VectorsAndStagedCallsMakeNoGarbage()
        {
            using LuaState lua = Open(@"
                local ship = Harbour.Ship.New()
                function sail(v)
                  ship.position = ship.position + v
                  ship.velocity, ship.colour, ship.rotation = Vector2.one, Color.red, ship.rotation
                  ship:Steer(v)
                  return ship.velocity
                end");
            LuaFunction sail = lua.GetFunction("sail");
            Check.MakesNoGarbage(() => sail.Invoke<Vector3, Vector3>(new Vector3(1, 0, 0)));
            Check.MakesNoGarbage(() =>
            {
                sail.BeginPCall();
                sail.Push(new Vector3(1, 0, 0));
                sail.PCall();
                sail.CheckVector3();
                sail.EndPCall();
            });
            Check.Equal(new Vector3(1, 1, 0), sail.Invoke<Vector3, Vector3>(default));
        }

        public static void TablesAndPaths()
        {
            using LuaState lua =
                Open("t = setmetatable({ 4, 5, k = 6 }, { __index = function() return 'any' end })");
            lua["a.b.c"] = 2;
            Check.Equal<object>(2.0, lua["a.b.c"]);
            Check.Equal<object>(new Vector3(0, 1, 0), lua.DoString<object>("return Vector3.up"));

            var table = (LuaTable)lua["t"];
            table["x.y"] = 1;
            table.AddTable("inner");
            ((LuaTable)table["inner"])[1] = "deep";
            Check.Equal("deep", lua.DoString<string>("return t['x.y'] and t.inner[1]"));
            Check.Equal("any", table.GetStringField("z"));
            Check.Equal(null, table.RawGet<string, string>("z"));
            Check.Equal(true, table.GetMetaTable().GetLuaFunction("__index") != null);
            Check.Equal("4 5", string.Join(" ", table.ToArrayTable()));
            Check.Equal(9, table.ToDictTable<int, int>().Sum(entry => entry.Value));
            Check.Equal<object>(5.0, table.ToDictTable().ToHashtable()[2.0]);
        }

        public static void AddRefDelaysDispose()
        {
            using LuaState lua = Open("function f() return 1 end");
            LuaFunction f = lua.GetFunction("f");
            f.AddRef();
            f.Dispose();
            Check.Equal(1, f.Invoke<int>());
            f.Dispose();
            Check.Equal(true, f == null && !f.IsAlive && lua.GetFunction("f").GetLuaState() == lua);
            Check.Throws<ObjectDisposedException>(() => f.BeginPCall(), "LuaFunction");
        }

        public static void Threads()
        {
            using LuaState lua = Open(@"co = coroutine.create(function(a)
                a = coroutine.yield(a + 1) coroutine.yield() assert(a) end)");
            var thread = (LuaThread)lua["co"];
            Check.Equal((int)LuaThreadStatus.LUA_YIELD, thread.Resume(1, out int first));
            Check.Equal(2, first);
            Check.Equal((int)LuaThreadStatus.LUA_YIELD, thread.Resume(true));
            Check.Equal((int)LuaThreadStatus.LUA_OK, thread.Resume(out int _));
            Check.Throws<LuaException>(() => thread.Resume(), "dead coroutine");
            Check.Equal(true, lua.CheckTop());
        }

        public static void ScriptsComeFromSearchPaths()
        {
            string folder = Path.Combine(Path.GetTempPath(), Guid.NewGuid().ToString());
            Directory.CreateDirectory(Path.Combine(folder, "ui"));
            File.WriteAllText(Path.Combine(folder, "ui", "bag.lua"), "runs = (runs or 0) + 1\r\nreturn runs",
                new UTF8Encoding(true));
            File.WriteAllText(Path.Combine(folder, "ui", "shop.lua"),
                "local bag = import('.bag') return bag");
            using LuaState lua = Open("");
            new LuaFileUtils();
            lua.AddSearchPath(folder);
            try
            {
                Check.Equal(1, lua.Require<int>("ui.bag"));
                Check.Equal(1, lua.Require<int>("ui.shop"));
                Check.Equal(2, lua.Require<int>("ui/bag"));
                Check.Equal(3, lua.DoFile<int>("ui/bag.lua"));
                Check.Equal(4, lua.DoString<int>("return dofile('ui/bag.lua')"));
                lua.ReLoad("ui.bag");
                Check.Equal(5, lua.Require<int>("ui.bag"));
                Check.Throws<LuaException>(() => lua.DoFile("gone.lua"), "/gone.lua'");
            }
            finally
            {
                Directory.Delete(folder, recursive: true);
            }
        }

        public static void BindChoosesTheGlobals()
        {
            using LuaState lua = Open("");
            LuaBinder.Bind(lua, typeof(Harbour.Ship));
            DelegateFactory.Init();
            Check.Equal(true,
                lua.DoString<bool>("return Lighthouse == nil and not getmetatable(_G) and Harbour.Tide.Low"));
        }

        public static void DelegatesAreRemovedByTheirFunction()
        {
            using LuaState lua = Open("function f() end");
            var first = (Action)DelegateTraits<Action>.Create(lua.GetFunction("f"));
            Check.Equal(null, DelegateFactory.RemoveDelegate(first, lua.GetFunction("f")));
        }

        public static void TheRestOfTidelockWorks()
        {
            using LuaState lua = Open("");
            Check.Equal<object>(1.0, lua.Env.DoString(Encoding.UTF8.GetBytes("return 1"))[0]);
            Check.Equal<object>("x", lua.Env.DoStringAsync("return 'x'").Result[0]);
            lua.Env.CollectCycles();
            lua.Collect();

            Tidelock.LuaOptions options = Program.Options();
            options.Sandbox = new Tidelock.LuaSandbox();
            Check.Throws<NotSupportedException>(() => new LuaState(options), "cannot have a sandbox");
        }

        public static void OtherEnvironmentsAreUnchanged()
        {
            using LuaState lua = Open("assert(type(Harbour.Ship.New().position) == 'table')");
            using var plain = new Tidelock.LuaEnv(Program.Options());
            Check.Equal("userdata string nil nil function", plain.DoString(@"
                local ship = CS.Harbour.Ship()
                return ('%s %s %s %s %s'):format(
                  type(ship.position), type(ship.cargo), type(ship.nothing), type(Vector3),
                  type(ship.Scuttle))")[0]);
        }

        static LuaState Open(string script)
        {
            var lua = new LuaState(Program.Options());
            lua.Start();
            lua.DoString(script);
            return lua;
        }
    }
}
