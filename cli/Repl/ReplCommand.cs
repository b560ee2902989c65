using System.CommandLine;

namespace Tidelock.Tool;

/// <summary><c>tidelock repl</c>: reads entries and reports their errors; repl.lua evaluates them.</summary>
internal sealed class ReplCommand() : EnvironmentCommand("repl", "Evaluate Lua interactively.")
{
    protected override void Run(ParseResult parsed)
    {
        using LuaEnv env = OpenEnvironment(parsed, Directory.GetCurrentDirectory());
        var evaluator = new Evaluator(env);
        if (LineEditor.IsPossible)
        {
            new LineEditor(evaluator).RunAsync().GetAwaiter().GetResult();
            return;
        }

        while (ReadLine("> ") is string entry)
        {
            while (evaluator.IsUnfinished(entry) && ReadLine(">> ") is string line)
                entry += "\n" + line;
            evaluator.Evaluate(entry);
        }
    }

    private static string? ReadLine(string prompt)
    {
        if (!Console.IsInputRedirected)
            Console.Write(prompt);
        return Console.ReadLine();
    }
}
