using System.CommandLine;
using System.CommandLine.Parsing;

namespace Tidelock.Tool;

/// <summary><c>tidelock run</c>: runs one script.</summary>
internal sealed class RunCommand : EnvironmentCommand
{
    private const string StandardInput = "-";
    private const int FrameMilliseconds = 1;

    private readonly Argument<string> file = new("FILE.lua")
    {
        Description = "The script, or - to read it from standard input.",
    };

    private readonly Argument<string[]> scriptArguments = new("ARG")
    {
        Description = "Given to the script in the table `arg`. Put -- before any that start with a dash.",
    };

    private readonly Option<bool> watch = new("--watch")
    {
        Description = "Until interrupted, reload each module in the script's folder when it is saved.",
    };

    private readonly Option<string> profile = new("--profile")
    {
        Description = "Print where the time went, and write the whole profile for speedscope.",
        HelpName = "FILE.json",
    };

    private readonly DebugOptions debug = new();

    public RunCommand() : base("run", "Run a script.")
    {
        Add(file);
        Add(scriptArguments);
        Add(watch);
        Add(profile);
        debug.AddTo(this);
    }

    protected override void Run(ParseResult parsed)
    {
        RejectUnknownOptions(parsed);
        string path = parsed.GetRequiredValue(file);
        if (path == StandardInput && parsed.GetValue(watch))
            throw new UsageException("--watch needs a file, not standard input");
        if (parsed.GetValue(profile) is not null && parsed.GetValue(watch))
            throw new UsageException("--profile needs a run that ends, so it cannot go with --watch");
        LuaDebugger? debugger = debug.Read(parsed);
        if (debugger is not null && parsed.GetValue(watch))
            throw new UsageException("--debug cannot go with --watch: each needs Lua's one hook");

        // The editor does not know our working folder.
        (byte[] source, string chunkName) = path == StandardInput
            ? (ReadStandardInput(), "=stdin")
            : (ReadFile(), "@" + (debugger is null ? path : Path.GetFullPath(path)));

        using LuaEnv env = OpenEnvironment(parsed, Path.GetDirectoryName(Path.GetFullPath(path))!, debugger);
        SetArg(env, [path, .. parsed.GetValue(scriptArguments) ?? []]);
        if (parsed.GetValue(watch))
            WatchedRun.Run(env, path, () => env.DoString(ReadFile(), chunkName));
        else if (parsed.GetValue(profile) is string output)
            ProfiledRun.Run(env, output, RunToTheEnd);
        else
            RunToTheEnd();

        void RunToTheEnd()
        {
            env.DoString(source, chunkName);
            for (; env.HasPendingWork; env.Tick())
                Thread.Sleep(FrameMilliseconds);
            if (HasUnhandledError)
                throw new UsageException("a timer or a coroutine ended in an error");
        }

        byte[] ReadFile() => InputFile.Open("script", path, File.ReadAllBytes);
    }

    // The parser would hand a misspelt option to the script.
    private static void RejectUnknownOptions(ParseResult parsed)
    {
        Token? unknown = parsed.Tokens
            .TakeWhile(token => token.Type != TokenType.DoubleDash)
            .FirstOrDefault(token => token is { Type: TokenType.Argument, Value: ['-', _, ..] });
        if (unknown is not null)
            throw new UsageException($"unknown option '{unknown.Value}'; put -- before a script's options");
    }

    private static byte[] ReadStandardInput()
    {
        using Stream input = Console.OpenStandardInput();
        using var bytes = new MemoryStream();
        input.CopyTo(bytes);
        return bytes.ToArray();
    }

    // As in stock Lua, arg[0] is the script.
    private static void SetArg(LuaEnv env, string[] words)
    {
        using LuaTable arg = env.NewTable();
        for (int i = 0; i < words.Length; i++)
            arg.Set(i, words[i]);
        env.Global.Set("arg", arg);
    }
}
