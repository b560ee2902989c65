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

    private readonly Option<LuaDialect> dialect = new("--dialect")
    {
        Description = "Whose names and habits the script uses. The default is xlua; tolua implies luajit.",
        HelpName = "xlua|tolua|zlua",
    };

    protected EnvironmentCommand(string name, string description) : base(name, description)
    {
        Add(references);
        Add(engine);
        Add(dialect);
        SetAction(Run);
    }

    protected bool HasUnhandledError { get; private set; }

    protected abstract void Run(ParseResult parsed);

    /// <summary>Opens an environment whose <c>require</c> looks in the given folder first.</summary>
    protected LuaEnv OpenEnvironment(ParseResult parsed, string moduleFolder, LuaDebugger? debugger = null)
    {
        foreach (string path in parsed.GetValue(references) ?? [])
            InputFile.Open("assembly", path, Assembly.LoadFrom);

        if (debugger is not null)
            Console.Error.WriteLine($"tidelock: waiting for the editor on 127.0.0.1:{debugger.Port}");
        var options = new LuaOptions { Dialect = parsed.GetValue(dialect), Debugger = debugger };
        options.UnhandledError = error =>
        {
            Console.Error.WriteLine(error.Message);
            HasUnhandledError = true;
        };
        bool wantsLuaJit = options.Dialect == LuaDialect.ToLua
            && parsed.GetResult(engine) is null or { Implicit: true };
        options.Engine = wantsLuaJit ? LuaEngine.LuaJit : parsed.GetValue(engine);
        var env = new LuaEnv(options);
        string[] patterns = ["?.lua", "?.lua.txt", "?/init.lua"];
        string added = string.Join(';', patterns.Select(pattern => Path.Join(moduleFolder, pattern)));
        env.Global.SetInPath("package.path", $"{added};{env.Global.GetInPath<string>("package.path")}");

        // print goes through Console and io.write through C's stdout; a buffer would reorder them.
        env.DoString("io.stdout:setvbuf('no')");
        return env;
    }
}
