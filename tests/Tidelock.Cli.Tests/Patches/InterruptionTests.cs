namespace Tidelock.Cli.Tests;

/// <summary>
/// A kill or a full disk, at any step of an update, leaves wholly the old set or wholly the new.
/// </summary>
public class InterruptionTests : PatchTest
{
    private const int Trials = 1000;
    private const int Modules = 6;

    private static readonly string[][] Scripts = [[], .. Enumerable.Range(1, 4).Select(MakeScripts)];
    private static readonly byte[][] Wholes =
        [.. Scripts.Select((scripts, version) => Set(version, scripts))];
    private static readonly byte[][] Differences =
    [
        .. Scripts.Select((scripts, version) =>
            version < 2 ? Wholes[version] : Difference(version, scripts, version - 1, Scripts[version - 1])),
    ];

    [Theory]
    [InlineData(Fault.Kill)]
    [InlineData(Fault.DiskFull)]
    public void LeavesOneWholeSet(Fault fault)
    {
        // Each round takes one history through every step, until a step lies past the end of the update.
        var random = new Random((int)fault);
        for (int round = 0, struck = 0; struck < Trials; round++)
        {
            int old = round % 4;
            byte[] set = (round / 4 % 2 == 0 ? Wholes : Differences)[old + 1];
            Dictionary<string, byte[]> history = MakeHistory(old);
            for (int step = 0; Trial(history, old, set, new(Device, fault, step, random)); step++)
                struck++;
        }
    }

    // From one version to the next, some modules stay, some change, and some come or go.
    private static string[] MakeScripts(int version) =>
    [
        .. Enumerable.Range(0, Modules)
            .Where(module => module != version)
            .Select(module => $"m{module}.lua=return {module}, {version / (module + 1)}"),
    ];

    private static void Update(PatchStore store, byte[] set, Action installed)
    {
        store.Boot();
        store.Install(new MemoryStream(set));
        installed();
        AssertWhole(store, store.Boot());
        store.Confirm();
    }

    private static void AssertWhole(PatchStore store, PatchBoot boot)
    {
        Assert.DoesNotContain(boot.Problems, problem => problem.Problem == PatchProblem.Damaged);
        Assert.Equal(
            Scripts[boot.Version],
            Enumerable.Range(0, Modules)
                .Select(
                    module => Source(store, $"m{module}") is string source ? $"m{module}.lua={source}" : null)
                .OfType<string>());
    }

    private PatchStore Open(FaultyDisk? disk) =>
        new(disk ?? new(Device, Fault.Kill, int.MaxValue, Random.Shared), "game", "1.0", PublicKey);

    private Dictionary<string, byte[]> MakeHistory(int newest)
    {
        Restore([]);
        for (int version = 1; version <= newest; version++)
        {
            using PatchStore store = Open(disk: null);
            Update(store, Wholes[version], () => { });
        }
        return Directory.GetFiles(Device).ToDictionary(path => path, File.ReadAllBytes);
    }

    private void Restore(Dictionary<string, byte[]> files)
    {
        foreach (FileInfo file in Directory.CreateDirectory(Device).GetFiles())
            file.Delete();
        foreach ((string path, byte[] bytes) in files)
            File.WriteAllBytes(path, bytes);
    }

    private bool Trial(Dictionary<string, byte[]> history, int old, byte[] set, FaultyDisk disk)
    {
        Restore(history);
        bool isInstalled = false;
        using (PatchStore store = Open(disk))
        {
            Exception? error = Record.Exception(() => Update(store, set, () => isInstalled = true));
            if (error is not (null or FaultyDisk.KilledException))
            {
                Assert.True(error is PatchException { Problem: PatchProblem.Storage }, error.ToString());
                Assert.Equal(old + 1, store.MinimumVersion);
            }
        }

        // The next start finds a whole set, and the update can still be finished.
        using PatchStore next = Open(disk: null);
        next.TrialStarts = 2;
        PatchBoot boot = next.Boot();
        AssertWhole(next, boot);
        Assert.InRange(boot.Version, isInstalled ? old + 1 : old, old + 1);
        if (boot.Version == old)
        {
            next.Install(new MemoryStream(set));
            Assert.Equal(old + 1, next.Boot().Version);
        }
        return disk.HasStruck;
    }
}
