using System.CommandLine;

namespace Tidelock.Tool;

/// <summary><c>tidelock repl</c>: reads entries and reports their errors; repl.lua evaluates them.</summary>
internal sealed class ReplCommand() : EnvironmentCommand("repl", "Evaluate Lua interactively.")
{
    protected override void Run(ParseResult parsed)
    {
        using LuaEnv env = OpenEnvironment(parsed, Directory.GetCurrentDirectory());
        using LuaFunction evaluate = LoadEvaluator(env);

        while (ReadLine("> ") is string entry)
        {
            try
            {
                Evaluate(evaluate, entry);
            }
            catch (LuaException error)
            {
                Console.Error.WriteLine(error.Message);
            }
        }
    }

    private static void Evaluate(LuaFunction evaluate, string entry)
    {
        while (evaluate.Call(entry) is [string syntaxError, bool unfinished])
        {
            if (!unfinished || ReadLine(">> ") is not string line)
            {
                Console.Error.WriteLine(syntaxError);
                return;
            }
            entry += "\n" + line;
        }
    }

    private static string? ReadLine(string prompt)
    {
        if (!Console.IsInputRedirected)
            Console.Write(prompt);
        return Console.ReadLine();
    }

    private static LuaFunction LoadEvaluator(LuaEnv env)
    {
        Stream resource = typeof(ReplCommand).Assembly.GetManifestResourceStream("repl.lua")!;
        using var source = new StreamReader(resource);
        return (LuaFunction)env.DoString(source.ReadToEnd(), "=repl")[0]!;
    }
}
