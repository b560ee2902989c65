using System.CommandLine;
using System.CommandLine.Help;
using System.CommandLine.Invocation;

namespace Tidelock.Tool;

/// <summary>The usual help, and then examples of the verb.</summary>
internal sealed class HelpWithExamples(HelpAction usual) : SynchronousCommandLineAction
{
    private const string ExitCodes = """
        Exit codes:
          0    Success
          1    A mistake in the command or its files, an error in a script, or a problem that `check` found
          130  Interrupted with Ctrl+C
          N    A script called os.exit(N)
        """;

    private static readonly Dictionary<string, string[]> Examples = new()
    {
        ["tidelock"] = ["run main.lua", "repl -r Game.dll", "hints --help"],
        ["run"] =
        [
            "run main.lua -r Game.dll -- --level 3", "run main.lua --watch",
            "run main.lua --profile profile.json", "run main.lua --debug tools/LuaPanda.lua",
        ],
        ["repl"] = ["repl", "repl -r Game.dll --engine luajit"],
        ["hints"] =
        [
            "hints -r Game.dll -o hints", "hints -r Build/Managed -o hints --only Game --only UnityEngine",
            "hints --framework -o hints",
        ],
        ["check"] =
            ["check lua -r Build/Managed", "check lua --exports 1.4.0.exports --ignore CS.UnityEditor"],
        ["exports"] = ["exports -r Build/Managed -o 1.4.0.exports"],
        ["expand"] = ["expand -r Game.dll -o Lists.g.cs"],
        ["keygen"] = ["keygen release"],
        ["pack"] =
        [
            "pack lua --key release.key --app game --app-version 1.4.0 --version 2 -o 2.patch",
            "pack --revert shipped --key release.key --app game --app-version 1.4.0 --version 3 -o 3.patch",
        ],
    };

    public override bool ClearsParseErrors => true;

    public static HelpOption Option()
    {
        var option = new HelpOption();
        option.Action = new HelpWithExamples((HelpAction)option.Action!);
        return option;
    }

    public override int Invoke(ParseResult parseResult)
    {
        int code = usual.Invoke(parseResult);
        Command verb = parseResult.CommandResult.Command;
        TextWriter output = parseResult.InvocationConfiguration.Output;
        output.WriteLine("Examples:");
        foreach (string example in Examples[verb.Name])
            output.WriteLine($"  tidelock {example}");
        if (verb.Subcommands.Count > 0)
            output.WriteLine($"\n{ExitCodes}");
        return code;
    }
}
