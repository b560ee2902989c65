namespace Tidelock.Cli.Tests;

public class StoreTests : PatchTest
{
    [Fact]
    public void RunsTheShippedScriptsUntilASetIsBooted()
    {
        using PatchStore store = Open();
        Assert.Throws<InvalidOperationException>(() => Source(store, "a"));
        Assert.Equal(0, store.Boot().Version);
        store.Install(new MemoryStream(Set(1, "a.lua=one")));
        Assert.Null(Source(store, "a"));

        // This speaks for the shipped scripts, and not for a set that has never run.
        Assert.True(store.Confirm());
        Assert.True(store.Boot() is { Version: 1, IsOnTrial: true, Problems: [] });
        Assert.Equal("one", Source(store, "a"));
    }

    [Theory]
    [InlineData("ui.shop", "ui/Shop.lua")]
    [InlineData("UI/Shop", "ui/Shop.lua")]
    [InlineData("ui", "ui/init.lua.txt")]
    [InlineData("net.json", "net.json.lua.bytes")]
    public void ServesRequire(string module, string path)
    {
        string[] paths = ["ui/Shop.lua", "ui/init.lua.txt", "net.json.lua.bytes"];
        Install(Set(1, [.. paths.Select(each => each + "=\uFEFFreturn debug.getinfo(1, 'S').source")]));
        using PatchStore store = Open();
        store.Boot();
        using var env = new LuaEnv();
        env.AddLoader(store.Load);
        Assert.Equal("@" + path, env.DoString($"return require '{module}'")[0]);
    }

    [Fact]
    public void FallsBackFromASetThatNeverConfirms()
    {
        Install(Set(1, "a.lua=one"));
        Boot(confirms: true);
        Install(Set(2, "a.lua=two"));
        Assert.Equal(2, Boot(confirms: false).Version);
        for (int i = 0; i < 2; i++)
        {
            Assert.True(Boot(confirms: true) is
            { Version: 1, IsOnTrial: false, Problems: [{ Problem: PatchProblem.Unconfirmed }] });
        }

        using PatchStore store = Open();
        Assert.Equal(3, store.MinimumVersion);
        Assert.True(store.Retry());
        Assert.Equal(2, Boot(confirms: true).Version);
        Assert.True(Boot(confirms: false) is { Version: 2, IsOnTrial: false, Problems: [] });
    }

    [Fact]
    public void AllowsMoreStartsOnRequest()
    {
        Install(Set(1, "a.lua=one"));
        using PatchStore store = Open();
        store.TrialStarts = 2;
        Assert.Equal([1, 1, 0], [store.Boot().Version, store.Boot().Version, store.Boot().Version]);
    }

    [Fact]
    public void ConfirmsTheSetThatRunsWhileANewerOneWaits()
    {
        Install(Set(1, "a.lua=one"));
        using PatchStore store = Open();
        store.Boot();
        store.Install(new MemoryStream(Set(2, "a.lua=two")));
        Assert.True(store.Confirm());
        Assert.Equal("one", Source(store, "a"));
        Assert.Equal([2, 1], [Boot(confirms: false).Version, Boot(confirms: false).Version]);
    }

    [Fact]
    public void AppliesADifferenceEvenToASetThatFailed()
    {
        string[] broken = ["a.lua=same", "b.lua=broken", "c.lua=gone"];
        Install(Set(1, broken));
        Assert.Equal([1, 0], [Boot(confirms: false).Version, Boot(confirms: true).Version]);
        Install(Difference(2, ["a.lua=same", "b.lua=fixed", "d.lua=new"], 1, broken));

        using PatchStore store = Open();
        store.Boot();
        Assert.Equal(["same", "fixed", null, "new"], "abcd".Select(name => Source(store, $"{name}")));
    }

    [Theory]
    [InlineData("tidelock-set-2.zip", true)]
    [InlineData("tidelock-set-2.zip", false)]
    [InlineData("tidelock-set-2.header", true)]
    [InlineData("tidelock-set-2.header", false)]
    public void FallsBackFromDamageAndTakesTheSetAgain(string file, bool isDeleted)
    {
        for (int version = 1; version <= 2; version++)
        {
            Install(Set(version, $"a.lua={version}"));
            Boot(confirms: true);
        }
        string path = Path.Join(Device, file);
        if (isDeleted)
            File.Delete(path);
        else
            File.Copy(path.Replace("set-2", "set-1"), path, overwrite: true);

        Assert.True(Boot(confirms: true) is { Version: 1, Problems: [{ Problem: PatchProblem.Damaged }] });
        Install(Set(2, "a.lua=2"));
        Assert.Equal(2, Boot(confirms: true).Version);
    }

    [Theory]
    [InlineData("")]
    [InlineData("tidelock-state 1\napp game\napp-version 1.0\nminimum x\n")]
    [InlineData("tidelock-state 2\n")]
    public void StartsDespiteAStateThatItCannotRead(string state)
    {
        Write("device/tidelock-state", state);
        Assert.True(Boot(confirms: true) is { Version: 0, Problems: [{ Problem: PatchProblem.Damaged }] });
        Install(Set(1, "a.lua=one"));
        Assert.True(Boot(confirms: true) is { Version: 1, Problems: [] });
    }

    [Fact]
    public void KeepsTwoSetsAndForgetsThemWhenTheAppIsUpdated()
    {
        Write("device/save.zip", "the game's own");
        for (int version = 1; version <= 4; version++)
        {
            Install(Set(version, $"a.lua={version}"));
            Boot(confirms: true);
        }
        Boot(confirms: true);
        Assert.Equal(["save.zip", "tidelock-set-3.zip", "tidelock-set-4.zip"], Zips());

        using PatchStore updated = Open("1.1");
        Assert.True(updated.Boot() is { Version: 0, Problems: [] });
        Assert.Equal(1, updated.MinimumVersion);
        Assert.Equal(["save.zip"], Zips());

        IEnumerable<string?> Zips() => Directory.GetFiles(Device, "*.zip").Select(Path.GetFileName).Order();
    }

    [Fact]
    public void RacingInstallersLeaveTheNewestSet()
    {
        Parallel.For(1, 9, version =>
        {
            Exception? error = Record.Exception(() => Install(Set(version, $"a.lua={version}")));
            Assert.True(
                error is null or PatchException { Problem: PatchProblem.NotNewer }, error?.ToString());
        });
        Assert.True(Boot(confirms: true) is { Version: 8, Problems: [] });
    }

    [Fact]
    public void TakesAPublicKeyAsEditorsSaveItAndNothingElse()
    {
        using var store = new PatchStore(
            Device, "game", "1.0", $"\uFEFF {PublicKey.Insert(70, "\r\n  ")}\r\n");
        Assert.Equal(1, store.Install(new MemoryStream(Set(1, "a.lua="))));
        Assert.All(
            ["", "game.pub", PublicKey[..100], Key.ExportPkcs8PrivateKeyPem()],
            text => Assert.Throws<ArgumentException>(
                "publicKey", () => new PatchStore(Device, "game", "1.0", text)));
    }
}
