namespace Tidelock.Tool;

/// <summary>tl_NameUse.</summary>
internal enum NameUse { Read, Write, Call }

/// <summary>A tl_Name: one use of a global, or of a constant field of what an earlier name gave.</summary>
internal sealed record Name(NameUse Use, Name? Holder, Name? Value, int Line, string Text);

/// <summary>Compiles scripts with Lua's own compiler, and runs none. It refuses bytecode.</summary>
internal sealed class ScriptCompiler(LuaEngine engine) : IDisposable
{
    // Only the default engine tells of names, while the game's own engine judges the syntax.
    private readonly LuaEnv env = Open(default);
    private readonly LuaEnv? judge = engine == default ? null : Open(engine);

    /// <summary>The script's names in order, or else its syntax error, which starts with the path.</summary>
    public (List<Name> Names, string? Error) Compile(string path, byte[] source)
    {
        object?[] results = env.ListNames(source);
        if ((judge?.ListNames(source) ?? results) is [null, string error])
            return ([], path + (error.StartsWith(':') ? error : $": {error}"));

        List<Name> names = [];
        string listing = results[0] as string ?? "";
        foreach (string line in listing.Split('\n', StringSplitOptions.RemoveEmptyEntries))
        {
            string[] fields = line.Split(' ', 5);
            var use = (NameUse)int.Parse(fields[0]);
            names.Add(new(use, Earlier(fields[1]), Earlier(fields[2]), int.Parse(fields[3]), fields[4]));
        }
        return (names, null);

        Name? Earlier(string field) => field[0] is '-' or '0' ? null : names[int.Parse(field) - 1];
    }

    /// <summary>"; did you mean 'x'?", or nothing.</summary>
    public string Suggest(string wanted, IEnumerable<string> names) =>
        env.Suggest(wanted, string.Join('\n', names));

    public void Dispose()
    {
        env.Dispose();
        judge?.Dispose();
    }

    private static LuaEnv Open(LuaEngine engine) =>
        new(new LuaOptions { Engine = engine, SubstituteInvalidText = true });
}
