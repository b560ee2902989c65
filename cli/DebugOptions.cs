using System.CommandLine;

namespace Tidelock.Tool;

/// <summary><c>--debug</c> and <c>--debug-port</c>.</summary>
internal sealed class DebugOptions
{
    private readonly Option<string> backEnd = new("--debug")
    {
        Description = "Start this debugger on 127.0.0.1, and wait for the editor.",
        HelpName = "LuaPanda.lua|emmy_core.so",
    };

    private readonly Option<int?> port = new("--debug-port")
    {
        Description = "The debugger's port. The default is 8818 for LuaPanda and 9966 for EmmyLua.",
        HelpName = "NUMBER",
    };

    public void AddTo(Command command)
    {
        command.Add(backEnd);
        command.Add(port);
    }

    public LuaDebugger? Read(ParseResult parsed)
    {
        if (parsed.GetValue(backEnd) is not string path)
            return parsed.GetValue(port) is null
                ? null
                : throw new UsageException("--debug-port needs --debug");
        try
        {
            LuaDebugger debugger = InputFile.Open("debugger", path, file => new LuaDebugger(file));
            (debugger.Port, debugger.WaitForEditor) = (parsed.GetValue(port) ?? debugger.Port, true);
            return debugger;
        }
        catch (ArgumentOutOfRangeException)
        {
            throw new UsageException("--debug-port must be from 1 to 65535");
        }
        catch (ArgumentException error)
        {
            throw new UsageException(error.Message);
        }
    }
}
