using System.Security.Cryptography;
using System.Text;

namespace Tidelock.Cli.Tests;

/// <summary>Makes sets in this process, and installs them in the test's folder.</summary>
public abstract class PatchTest : ToolTest
{
    protected static readonly RSA Key = RSA.Create(2048);
    protected static readonly string PublicKey = new PatchKey(Key.ExportParameters(false)).ToString();

    protected string Device => PathOf("device");

    /// <summary>Each script is "path=source".</summary>
    protected static byte[] Set(long version, params string[] scripts) =>
        PatchWriter.Pack(Header(version), Split(scripts), null, Key);

    protected static byte[] Difference(long version, string[] scripts, long baseVersion, string[] older)
    {
        PatchHeader header = Header(version);
        header.BaseVersion = baseVersion;
        var listing = new ScriptListing();
        Split(older).ForEach(script => listing.Add(script.Path, script.Source));
        return PatchWriter.Pack(header, Split(scripts), listing, Key);
    }

    protected static string? Source(PatchStore store, string module) =>
        store.Load(ref module) is byte[] source ? Encoding.UTF8.GetString(source) : null;

    private protected static PatchHeader Header(long version) =>
        new() { App = "game", AppVersion = "1.0", Version = version };

    protected PatchStore Open(string appVersion = "1.0") => new(Device, "game", appVersion, PublicKey);

    protected void Install(byte[] set)
    {
        using PatchStore store = Open();
        store.Install(new MemoryStream(set));
    }

    protected PatchBoot Boot(bool confirms)
    {
        using PatchStore store = Open();
        PatchBoot boot = store.Boot();
        Assert.True(!confirms || store.Confirm());
        return boot;
    }

    private static List<(string Path, byte[] Source)> Split(string[] scripts) =>
        [.. scripts.Select(each => each.Split('=', 2)).Select(
            parts => (parts[0], Encoding.UTF8.GetBytes(parts[1])))];
}
