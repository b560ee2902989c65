using System.Collections.Concurrent;
using Tidelock;

namespace Moonguard;

/// <summary>The Lua environment, and how code gets in: files, patch sets, a console.</summary>
public sealed class Scripts : IDisposable
{
    private readonly string folder;
    private readonly ModuleWatcher watcher;
    private readonly HashSet<string> modules = [];
    private readonly ConcurrentQueue<string> typed = new();
    private double time;

    public Scripts(string folder, PatchFeed? feed)
    {
        (this.folder, Feed) = (folder, feed);
        Env = new LuaEnv(new LuaOptions { Clock = () => time });
        Env.AddLoader(Load);
        Boot();

        watcher = new ModuleWatcher(Env, folder);
        watcher.Reloaded += Console.WriteLine;
        watcher.Failed += (module, error) => Console.WriteLine($"{module} is unchanged: {error.Message}");
        new Thread(ReadConsole) { IsBackground = true }.Start();
    }

    public LuaEnv Env { get; }
    public PatchFeed? Feed { get; }

    /// <summary>The patch set that runs, or 0.</summary>
    public long Version { get; private set; }

    /// <summary>Whether a newer set has failed its trial.</summary>
    public bool IsRolledBack { get; private set; }

    /// <summary>Set by a script. The change comes between frames, so no frame mixes two sets.</summary>
    public bool IsPatchWaiting { get; set; }

    public void Tick(double seconds)
    {
        time += seconds;
        if (IsPatchWaiting)
        {
            IsPatchWaiting = false;
            Boot();
            foreach (string module in modules.ToArray()) Env.Reload(module);
        }
        watcher.Poll();
        while (typed.TryDequeue(out string? line)) RunTyped(line);
        Env.Tick();
    }

    public void Dispose()
    {
        watcher.Dispose();
        Env.Dispose();
    }

    private void Boot()
    {
        if (Feed is null) return;
        PatchBoot boot = Feed.Store.Boot();
        foreach (PatchException problem in boot.Problems) Console.WriteLine(problem.Message);
        Version = boot.Version;
        IsRolledBack = boot.Problems.Count > 0;
        Console.WriteLine($"running patch {Version}");
    }

    // A patch set's copy of a module comes before the game's own.
    private byte[]? Load(ref string name)
    {
        string module = name;
        byte[]? source = Feed?.Store.Load(ref name);
        if (source is null)
        {
            name = Path.Combine(folder, module.Replace('.', '/') + ".lua");
            if (!File.Exists(name)) return null;
            source = File.ReadAllBytes(name);
        }
        modules.Add(module);
        return source;
    }

    private void ReadConsole()
    {
        while (Console.ReadLine() is { } line) typed.Enqueue(line);
    }

    private void RunTyped(string line)
    {
        try
        {
            Env.DoString(line, "=console");
        }
        catch (LuaException error)
        {
            Console.WriteLine(error.Message);
        }
    }
}
