namespace Tidelock.Tool;

/// <summary><c>run --watch</c>: reloads modules while a script runs, and after it has ended.</summary>
internal static class WatchedRun
{
    // A script that loops never gives the environment back, so it has to do the polling itself. A reload
    // needs a hook of its own, which it can have inside this one only on another coroutine.
    private const string InstallHook = """
        local is_due, poll = ...
        local wrap = coroutine.wrap
        debug.sethook(function() if is_due() then wrap(function() poll() end)() end end, 'r', 1000)
        """;

    /// <summary>Never returns: the user interrupts it.</summary>
    public static void Run(LuaEnv env, string script, Action runScript)
    {
        string path = Path.GetFullPath(script);
        bool mustRun = true;
        using var watcher = new ModuleWatcher(env, Path.GetDirectoryName(path)!);
        watcher.Reloaded += result => Console.Error.WriteLine($"tidelock: {result}");
        watcher.Failed += (module, error) =>
            Console.Error.WriteLine($"tidelock: '{module}' is unchanged: {error.Message}");
        watcher.Skipped += file => mustRun |= file == path;
        using (LuaFunction install = env.LoadString(InstallHook, "=watch"))
            install.Call(() => watcher.IsDue, (Action)watcher.Poll);

        for (; ; Thread.Sleep(15))
        {
            try
            {
                watcher.Poll();
                env.Tick();
                if (!mustRun)
                    continue;
                mustRun = false;
                runScript();
            }
            catch (Exception error) when (error is LuaException or UsageException)
            {
                Console.Error.WriteLine(error.Message);
            }
        }
    }
}
