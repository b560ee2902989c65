using System.CommandLine;

namespace Tidelock.Tool;

/// <summary><c>--engine</c>, for each verb that runs or compiles Lua.</summary>
internal sealed class EngineOption : Option<LuaEngine>
{
    public EngineOption() : base("--engine")
    {
        Description = "The Lua that the scripts are for. The default is lua54.";
        HelpName = "lua54|lua53|luajit";
    }
}
