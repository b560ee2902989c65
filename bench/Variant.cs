namespace Tidelock.Bench;

/// <summary>A way to run Tidelock.</summary>
internal sealed record Variant(LuaDialect Dialect, LuaEngine Engine, CodeMode Code)
{
    public Spelling Spelling => Dialect switch
    {
        LuaDialect.ToLua => Spelling.ToLua,
        LuaDialect.ZLua => Spelling.ZLua,
        _ => Spelling.XLua,
    };

    public LuaEnv Open()
    {
        LuaCode.Mode = Code;
        var env = new LuaEnv(new LuaOptions { Dialect = Dialect, Engine = Engine });
        if (Dialect == LuaDialect.ToLua)
            env.DoString(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Bindings/tolua.lua")));
        return env;
    }
}
