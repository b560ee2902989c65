using System.Runtime.InteropServices;
using System.Text;

namespace Tidelock.Cli.Tests;

public class CheckTests : ToolTest
{
    private const string Build = """
        tidelock-exports 1
        type System.Object
          public .ctor
        type Game.Vector : System.ValueType
          public zero
        type Game.Clock : System.Object
          public get_now
          public now
          private secret
        type Game.Hero : Ui.View
        end
        """;

    // Each line that ends in a comment has the problem that the comment gives, and no other line has one.
    private const string Uses = """
        local Game = CS.Game
        local Vec, n = Game.Vector, 1
        print(Vec.zero.anything, Vec(), Vec.UnderlyingSystemType, CS['Game.Vector'].zero, Game.Clock.now)
        print(Vec.zeor) -- in the build, CS.Game.Vector has no static member 'zeor'; did you mean 'zero'?
        local Lost = CS.Game.Vectr -- the build has no type or namespace CS.Game.Vectr; did you mean 'Vector'?
        print(Lost.zero)
        function Outer() return function()
          return Vec:Lerp() -- in the build, CS.Game.Vector has no static member 'Lerp'
        end end
        while Vec do print(Vec.one) end -- in the build, CS.Game.Vector has no static member 'one'
        print(_G.CS.game) -- the build has no type or namespace CS.game; did you mean 'Game'?
        Game.Clock.now = 1 -- in the build, CS.Game.Clock.now has no public setter
        print(Game.Clock.secret) -- in the build, CS.Game.Clock.secret is not public
        Game.Clock() -- in the build, CS.Game.Clock has no public constructor
        Game() -- CS.Game is a namespace, and cannot be called
        Game.Hero.F() -- in the build, CS.Game.Hero has no static member 'F'; its base Ui.View is missing
        print(Clock.then_) -- in the build, CS.Game.Clock has no static member 'then_'
        print(Either.absent, CS.Editor.Tools.Run(), Vec[n], 'CS.Absent')
        do local CS = {}; print(CS.Absent) end
        do local _ENV = {}; print(CS.Absent) end
        local changed, captured, either, both = Vec, Vec, n or Vec, n and Game.Clock or Vec
        if n then changed = {} end
        local function change() captured = {} end
        print(changed.absent, captured.absent, either.absent, both.absent, (n or Vec).absent)
        print(Vec.zero, Vec.zero, Vec, Vec, Vec, Vec)
        for _, each in pairs({}) do print(each.absent) end
        local function shadow(Vec, ...) local _, more = ...; return Vec.absent, more.absent end
        """;

    public CheckTests() => Write("build.txt", Build);

    [Theory]
    [InlineData(0)]
    [InlineData(300)]
    public async Task ReportsWhatTheBuildLacksAndNothingElse(int constants)
    {
        // Past 255 constants, the compiler uses other instructions.
        string filler = string.Concat(Enumerable.Range(0, constants).Select(i => $"print('{i}') "));
        Write("lua/uses.lua", filler + Uses);
        Write(
            "lua/define.lua.txt", "Clock, Either = CS.Game.Clock, CS.Game.Clock; Either = {}; A = B; B = A");
        Outcome outcome = await Run("check", "lua", "--exports", "build.txt", "--ignore", "CS.Editor");
        IEnumerable<string> expected =
            from line in Uses.Split('\n').Index()
            where line.Item.Contains(" -- ")
            select $"{Path.Join("lua", "uses.lua")}:{line.Index + 1}: {line.Item.Split(" -- ")[1]}\n";
        Assert.Equal(
            new Outcome(1, string.Concat(expected), "tidelock: scripts: 2, problems: 11\n"), outcome);
    }

    [Fact]
    public async Task ReportsEverySyntaxErrorAndRunsNothing()
    {
        Write("a.lua", "\uFEFFprint('ran')\r\nif true then");
        Write("b.lua", Encoding.Unicode.GetBytes("\uFEFFreturn 1"));
        Write("c.lua", [.. "print('ran', CS.Game.Clock.secret, xlua.private_accessible) --"u8, 0xD6]);
        Outcome outcome = await Run("check", "a.lua", "b.lua", "c.lua", "--exports", "build.txt");
        Assert.Equal(1, outcome.ExitCode);
        Assert.Equal(
            "a.lua:2: 'end' expected near <eof>\nb.lua: the script is saved as UTF-16; save it as UTF-8\n",
            outcome.Output);
    }

    [Fact]
    public async Task AgreesWithTheRuntimeFromAssembliesAndFromTheirManifest()
    {
        string[] present =
        [
            "Math.PI", "Math['Abs(int)']", "DateTime.Now", "DayOfWeek.__CastFrom", "DayOfWeek.Parse",
            "Console.CancelKeyPress", "Environment.SpecialFolder.Desktop", "IO.MemoryStream.Null",
            "Text.StringBuilder()", "Action(CS.System.Int32)",
            "Collections.Generic.List(CS.System.Int32)", "Collections.Generic['List`1'](CS.System.Int32)",
            "Net.Http.Json.JsonContent.Create", "Decimal.op_Addition",
        ];
        string[] absent =
            ["Math.Pi", "String.Length", "Environment.SpecialFolder.Attic", "SR.Format()", "Math()"];
        Write("good.lua", string.Concat(present.Select(name => $"assert(CS.System.{name})\n"))
            + "assert(CS.XLua.Cast.Int32(1) and typeof(CS.System['Byte*']))");
        Write("bad.lua", string.Concat(
            absent.Select(name => $"assert(not pcall(function() assert(CS.System.{name}) end))\n")));
        Write("both.lua", "dofile 'good.lua'; dofile 'bad.lua'; assert(CS.Tidelock.Cli.Tests.Greeter.Greet)");
        Assert.Equal(Success(""), await Run("run", "both.lua", "-r", GreeterAssembly));

        string[] build = ["-r", RuntimeEnvironment.GetRuntimeDirectory(), "-r", AppContext.BaseDirectory];
        Assert.Equal(Success(""), await Run(["exports", .. build, "-o", "build.txt"]));
        Assert.Equal(0, (await Run("check", "good.lua", "both.lua", "--exports", "build.txt")).ExitCode);
        Outcome outcome = await Run(["check", ".", .. build]);
        Assert.Equal($"tidelock: scripts: 3, problems: {absent.Length}\n", outcome.Error);
        Assert.Equal(outcome, await Run("check", ".", "--exports", "build.txt"));
    }

    [Theory]
    [InlineData("", "", "name the build, with -r or --exports")]
    [InlineData("-r .", "", "there is no .NET assembly in '.'")]
    [InlineData("--exports m", "type A", "m:1: expected 'tidelock-exports 1', as `tidelock exports` writes")]
    [InlineData(
        "--exports m", "tidelock-exports 2", "m:1: it has format 2; this release of Tidelock reads up to 1")]
    [InlineData(
        "--exports m", "tidelock-exports 1\npublic a", "m:2: expected a type, a member of one, or 'end'")]
    [InlineData("--exports m", "tidelock-exports 1\ntype A",
        "cannot open manifest 'm': it is cut short, with no 'end' line")]
    public async Task ExplainsABadBuild(string arguments, string manifest, string message)
    {
        Write("a.lua", "");
        Write("m", manifest);
        Assert.Equal(Failure(message), await Run($"check a.lua {arguments}".TrimEnd().Split(' ')));
    }
}
