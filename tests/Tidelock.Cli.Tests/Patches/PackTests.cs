using System.Text;

namespace Tidelock.Cli.Tests;

public class PackTests : PatchTest
{
    public PackTests()
    {
        Write("game.key", Key.ExportPkcs8PrivateKeyPem());
        Write("lua/a.lua", "return 'one'");
    }

    [Fact]
    public async Task MakesKeysAndNeverOverwritesThem()
    {
        Assert.Equal(0, (await Run("keygen", "keys/new")).ExitCode);
        byte[] secret = File.ReadAllBytes(PathOf("keys/new.key"));
        if (!OperatingSystem.IsWindows())
            Assert.Equal(
                UnixFileMode.UserRead | UnixFileMode.UserWrite, File.GetUnixFileMode(PathOf("keys/new.key")));
        Assert.Contains("exists", (await Run("keygen", "keys/new")).Error);
        Assert.Equal(secret, File.ReadAllBytes(PathOf("keys/new.key")));

        // As Windows PowerShell would save it again.
        Write("game.key",
            Encoding.Unicode.GetBytes("\uFEFF" + Encoding.ASCII.GetString(secret).Replace("\n", "\r\n")));
        using var store = new PatchStore(Device, "game", "1.0", File.ReadAllText(PathOf("keys/new.pub")));
        Assert.Equal(1, store.Install(new MemoryStream(await Packed(1, "lua"))));
    }

    [Fact]
    public async Task PacksAWholeSetADifferenceAndReverts()
    {
        Write("lua/界面/cafe\u0301.lua.txt", $"\uFEFF-- {Convert.ToHexString(Key.ExportRSAPublicKey())}\r\n");
        Write("lua/a.lua.meta", "guid: 1");
        Write("lua/.git/b.lua", "not Lua");
        byte[] whole = await Packed(1, "lua");
        Write("lua/a.lua", "return 'two'");
        byte[] difference = await Packed(2, "lua", "--base", "1.patch");
        Assert.InRange(difference.Length, 0, whole.Length - 300);

        (byte[] Set, string? Source)[] steps =
        [
            (whole, "return 'one'"), (difference, "return 'two'"),
            (await Packed(3, "--revert", "1.patch"), "return 'one'"),
            (await Packed(4, "--revert", "shipped"), null),
        ];
        using PatchStore store = Open();
        foreach ((byte[] set, string? source) in steps)
        {
            Assert.Equal(store.Install(new MemoryStream(set)), store.Boot().Version);
            Assert.Equal(source, Source(store, "a"));
            Assert.Equal(source is null, Source(store, "界面.caf\u00E9") is null);
        }
    }

    [Fact]
    public async Task ListsEveryScriptThatWouldNotLoad()
    {
        Write("lua/b.lua", "\nlocal = 1");
        Write("lua/c.lua", Encoding.Unicode.GetBytes("\uFEFFreturn 1"));
        Write("lua/d.lua", "\eLuaT");
        Write("lua/A.lua.txt", "");
        Outcome outcome = await Pack(1, "lua");
        Assert.Equal(
            Failure("""
                nothing was packed:
                lua/b.lua:2: <name> expected near '='
                lua/c.lua: the script is saved as UTF-16; save it as UTF-8
                lua/d.lua: attempt to load a binary chunk (mode is 't')
                the module 'A' has more than one file: A.lua.txt, a.lua
                """),
            outcome with { Error = outcome.Error.Replace('\\', '/') });
        Assert.False(File.Exists(PathOf("1.patch")));
    }

    [Theory]
    [InlineData(0, "lua", "--version must be from 1")]
    [InlineData(3, "lua", "'3.patch' exists")]
    [InlineData(2, "lua --base 3.patch", "--version must be above 3")]
    [InlineData(5, "lua --base 4.patch", "'4.patch' is a difference")]
    [InlineData(5, "lua --base game.key", "cannot open patch set 'game.key'")]
    [InlineData(5, "lua --revert shipped", "either FOLDER or --revert")]
    [InlineData(5, "absent", "no such folder")]
    [InlineData(5, "empty", "there is no .lua")]
    public async Task ExplainsAMistake(int version, string arguments, string message)
    {
        Write("3.patch", Set(3, "a.lua="));
        Write("4.patch", Difference(4, ["b.lua="], 3, ["a.lua="]));
        Write("empty/notes.txt", "");
        Outcome outcome = await Pack(version, arguments.Split(' '));
        Assert.Equal(1, outcome.ExitCode);
        Assert.Contains(message, outcome.Error);
    }

    [Fact]
    public async Task CompilesForTheGamesEngine()
    {
        Write("lua/a.lua", "local most <const> = 1");
        Assert.Contains("a.lua:1: unexpected symbol", (await Pack(1, "lua", "--engine", "lua53")).Error);
    }

    [Fact]
    public async Task SaysWhenItIsGivenThePublicKey()
    {
        Write("game.key", PublicKey);
        Assert.Contains("it is the public key", (await Pack(1, "lua")).Error);
    }

    private Task<Outcome> Pack(int version, params string[] arguments) => Run(
    [
        "pack", .. arguments, "--key", "game.key", "--app", "game", "--app-version", "1.0",
        "--version", $"{version}", "-o", $"{version}.patch",
    ]);

    private async Task<byte[]> Packed(int version, params string[] arguments)
    {
        Outcome outcome = await Pack(version, arguments);
        Assert.Equal((0, ""), (outcome.ExitCode, outcome.Error));
        return File.ReadAllBytes(PathOf($"{version}.patch"));
    }
}
