namespace Tidelock.Cli.Tests;

public enum Fault
{
    /// <summary>The process dies, so not even its clean-up reaches the disk.</summary>
    Kill,

    /// <summary>Writes fail from then on, while renaming and deleting still work.</summary>
    DiskFull,
}

/// <summary>
/// Strikes at one change to the folder, counted from 0. A write that it strikes is left torn.
/// </summary>
internal sealed class FaultyDisk(string folder, Fault fault, int step, Random random) : PatchDisk(folder)
{
    public int Steps { get; private set; }

    public bool HasStruck => Steps > step;

    public override void Write(string name, Action<Stream> write)
    {
        if (HasStruck && fault == Fault.Kill)
            throw new KilledException();
        var bytes = new MemoryStream();
        write(bytes);
        Steps++;
        int length = HasStruck ? random.Next((int)bytes.Length + 1) : (int)bytes.Length;
        File.WriteAllBytes(PathOf(name), bytes.ToArray()[..length]);
        if (HasStruck)
            throw fault == Fault.Kill ? new KilledException() : new IOException("No space left on device");
    }

    public override void Rename(string from, string to) => Change(() => base.Rename(from, to));

    public override void Delete(string name) => Change(() => base.Delete(name));

    // A kill may come just before a change, or just after it.
    private void Change(Action change)
    {
        DieIfDue();
        change();
        DieIfDue();
    }

    private void DieIfDue()
    {
        Steps++;
        if (HasStruck && fault == Fault.Kill)
            throw new KilledException();
    }

    public sealed class KilledException : Exception;
}
