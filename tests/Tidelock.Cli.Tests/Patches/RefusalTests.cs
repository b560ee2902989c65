using System.IO.Compression;
using System.Security.Cryptography;

namespace Tidelock.Cli.Tests;

/// <summary>A bad set is refused with its cause, and not one byte of the store changes.</summary>
public class RefusalTests : PatchTest
{
    private readonly byte[] next = Set(6, "a.lua=six");

    public RefusalTests()
    {
        Install(Set(5, "a.lua=five"));
        Boot(confirms: true);
    }

    [Fact]
    public void EveryTruncation() => Assert.All(
        Enumerable.Range(0, next.Length), length =>
            Refused(next[..length], PatchProblem.Truncated, "cut short"));

    [Fact]
    public void EveryChangedByte() => Assert.All(Enumerable.Range(0, next.Length), index =>
    {
        byte[] changed = [.. next];
        changed[index] ^= 0x10;
        Refusal(new MemoryStream(changed));
    });

    [Fact]
    public void AddedBytes() => Refused([.. next, 0], PatchProblem.Tampered, "not those signed");

    [Fact]
    public void AStreamThatBreaks()
    {
        PatchException error = Refusal(new BreakingStream(next[..^10]));
        Assert.Equal((PatchProblem.Truncated, "reset"), (error.Problem, error.InnerException?.Message));
    }

    [Fact]
    public void AnotherFile() => Refused([.. "<html>404</html>"u8], PatchProblem.Malformed, "format");

    [Fact]
    public void ALaterFormat() => Refused([.. "tidelock-patch 2\n"u8], PatchProblem.NewerFormat, "format 2");

    [Fact]
    public void AnEndlessLine() => Refused(
        [.. "tidelock-patch 1\napp "u8, .. Enumerable.Repeat((byte)'a', 5000)], PatchProblem.Malformed,
        "'app'");

    [Theory]
    [InlineData(4)]
    [InlineData(5)]
    public void AReplay(long version) =>
        Refused(Set(version, "a.lua=old"), PatchProblem.NotNewer, "6 or above");

    [Fact]
    public void AnotherKey()
    {
        using var other = RSA.Create(2048);
        Refused(PatchWriter.Pack(Header(6), [], null, other), PatchProblem.WrongKey, "this app's key");
    }

    [Theory]
    [InlineData("other", "1.0")]
    [InlineData("game", "1.0.1")]
    public void AnotherApp(string app, string version) => Refused(
        PatchWriter.Pack(new() { App = app, AppVersion = version, Version = 6 }, [], null, Key),
        PatchProblem.WrongApp, $"for {app} {version}, but this is game 1.0");

    [Fact]
    public void ADifferenceFromAnotherSet() => Refused(
        Difference(7, ["a.lua=seven"], 6, ["a.lua=six"]), PatchProblem.MissingBase, "from version 6");

    [Fact]
    public void AnOversizedSetBeforeItsBodyArrives()
    {
        PatchHeader header = Header(6);
        header.ArchiveSize = PatchLimits.ArchiveBytes + 1L;
        header.Sign(Key);
        Refused(header.Bytes, PatchProblem.TooLarge, "the limit is 268435456");
    }

    [Theory]
    [InlineData("../a.lua", 1, PatchProblem.Malformed, "does not stay inside")]
    [InlineData("scripts/../a.lua", 1, PatchProblem.Malformed, "does not stay inside")]
    [InlineData("scripts//a.lua", 1, PatchProblem.Malformed, "does not stay inside")]
    [InlineData("scripts/..\\a.lua", 1, PatchProblem.Malformed, "backslash")]
    [InlineData("scripts/C:a.lua", 1, PatchProblem.Malformed, "colon")]
    [InlineData("scripts/a.dll", 1, PatchProblem.Malformed, "not that of a script")]
    [InlineData("scripts/a.lua", PatchLimits.ScriptBytes + 1, PatchProblem.TooLarge, "scripts/a.lua")]
    [InlineData("scripts/a.lua", 1, PatchProblem.Tampered, "not those that were signed")]
    public void ASignedZipThatBreaksTheRules(string name, int size, PatchProblem problem, string message)
    {
        var bytes = new MemoryStream();
        using (var zip = new ZipArchive(bytes, ZipArchiveMode.Create))
        using (Stream entry = zip.CreateEntry(name, CompressionLevel.Fastest).Open())
            entry.Write(new byte[size]);
        Refused(PatchWriter.Seal(Header(6), bytes.ToArray(), Key), problem, message);
    }

    [Fact]
    public void SignedBytesThatAreNoZip() =>
        Refused(PatchWriter.Seal(Header(6), new byte[99], Key), PatchProblem.Malformed, "zip is not valid");

    private void Refused(byte[] set, PatchProblem problem, string message)
    {
        PatchException error = Refusal(new MemoryStream(set));
        Assert.Equal(problem, error.Problem);
        Assert.Contains(message, error.Message);
    }

    private PatchException Refusal(Stream set)
    {
        string[] before = Files();
        using PatchStore store = Open();
        var error = Assert.Throws<PatchException>(() => store.Install(set));
        Assert.Equal(before, Files());
        return error;

        string[] Files() =>
            [.. Directory.GetFiles(Device).Order().Select(path => path + Digest.Of(File.ReadAllBytes(path)))];
    }

    private sealed class BreakingStream(byte[] bytes) : MemoryStream(bytes)
    {
        public override int Read(byte[] buffer, int offset, int count) =>
            Position < Length ? base.Read(buffer, offset, count) : throw new IOException("reset");
    }
}
