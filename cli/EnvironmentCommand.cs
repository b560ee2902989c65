using System.CommandLine;
using System.Reflection;

namespace Tidelock.Tool;

/// <summary>A verb that runs Lua. It owns the options that shape the environment.</summary>
internal abstract class EnvironmentCommand : Command
{
    private readonly Option<string[]> references = new("--reference", "-r")
    {
        Description = "An assembly whose types Lua may use. May be repeated.",
        HelpName = "ASSEMBLY.dll",
    };

    private readonly EngineOption engine = new();

    protected EnvironmentCommand(string name, string description) : base(name, description)
    {
        Add(references);
        Add(engine);
        SetAction(Run);
    }

    protected abstract void Run(ParseResult parsed);

    /// <summary>Opens an environment whose <c>require</c> looks in the given folder first.</summary>
    protected LuaEnv OpenEnvironment(ParseResult parsed, string moduleFolder)
    {
        foreach (string path in parsed.GetValue(references) ?? [])
            InputFile.Open("assembly", path, Assembly.LoadFrom);

        var env = new LuaEnv(new LuaOptions { Engine = parsed.GetValue(engine) });
        string[] patterns = ["?.lua", "?.lua.txt", "?/init.lua"];
        string added = string.Join(';', patterns.Select(pattern => Path.Join(moduleFolder, pattern)));
        env.Global.SetInPath("package.path", $"{added};{env.Global.GetInPath<string>("package.path")}");

        // print goes through Console and io.write through C's stdout; a buffer would reorder them.
        env.DoString("io.stdout:setvbuf('no')");
        return env;
    }
}
