namespace Tidelock.Tool;

/// <summary>The functions of repl.lua.</summary>
internal sealed class Evaluator
{
    private readonly LuaEnv env;
    private readonly LuaFunction isUnfinished, evaluate, complete;

    public Evaluator(LuaEnv env)
    {
        using var source =
            new StreamReader(typeof(Evaluator).Assembly.GetManifestResourceStream("repl.lua")!);
        LuaFunction[] functions = [.. env.DoString(source.ReadToEnd(), "=repl").Cast<LuaFunction>()];
        (this.env, isUnfinished, evaluate, complete) = (env, functions[0], functions[1], functions[2]);
    }

    /// <summary>Whether more input could cure the entry's syntax error.</summary>
    public bool IsUnfinished(string entry) => isUnfinished.Call(entry) is [true];

    /// <summary>Prints the entry's results or its error, and then runs the timers that are due.</summary>
    public void Evaluate(string entry, Func<bool>? isInterrupted = null)
    {
        try
        {
            if (evaluate.Call(entry, isInterrupted) is [string syntaxError])
                Console.Error.WriteLine(syntaxError);
            env.Tick();
        }
        catch (LuaException error)
        {
            foreach (string line in error.Message.Split('\n').Where(line => !IsOwnFrame(line)))
                Console.Error.WriteLine(line);
        }
    }

    /// <summary>The names that may follow the text, which ends where a word would start.</summary>
    public string[] Complete(string before) => complete.Call(before) is [string names]
        ? [.. names.Split(' ', StringSplitOptions.RemoveEmptyEntries)
            .Distinct().Order(StringComparer.Ordinal)]
        : [];

    private static bool IsOwnFrame(string line) => line.StartsWith("\trepl:", StringComparison.Ordinal);
}
