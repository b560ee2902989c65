using Script = (string Path, byte[] Source);

namespace Tidelock.Tool;

/// <summary>Reads a folder of scripts for packing, and refuses one that would not work on a device.</summary>
internal static class PatchSource
{
    // Bytecode is not verified by Lua, and is tied to one engine.
    private const string Compiler = "local source, name = ...; return select(2, load(source, name, 't'))";

    public static List<Script> Read(string folder)
    {
        ILookup<bool, string> files = ScriptFolder.Files(folder).ToLookup(ScriptFolder.IsScript);
        if (!files[true].Any())
            throw new UsageException($"there is no .lua, .lua.txt or .lua.bytes file in '{folder}'");
        if (files[false].Where(path => !path.EndsWith(".meta")).ToList() is [string first, ..] others)
            Console.Error.WriteLine($"tidelock: other files left out: {others.Count}, such as '{first}'");

        // macOS may store an accent apart from its letter, while scripts spell the two as one.
        List<Script> scripts =
            [.. files[true].Select(path => (path.Normalize(), ScriptFolder.Read(Path.Join(folder, path))))];
        List<string> problems = [.. SyntaxErrors(folder, scripts), .. Clashes(scripts)];
        return problems.Count == 0
            ? scripts
            : throw new UsageException($"nothing was packed:\n{string.Join('\n', problems)}");
    }

    private static IEnumerable<string> SyntaxErrors(string folder, List<Script> scripts)
    {
        using var env = new LuaEnv(new LuaOptions { SubstituteInvalidText = true });
        using LuaFunction compile = env.LoadString(Compiler);
        foreach ((string path, byte[] source) in scripts)
        {
            // Lua would shorten a long name.
            if (compile.Call(source, "=") is [string error])
                yield return Path.Join(folder, path) + (error.StartsWith(':') ? error : $": {error}");
        }
    }

    private static IEnumerable<string> Clashes(List<Script> scripts) => scripts
        .GroupBy(script => ScriptPath.ModuleOf(script.Path), script => script.Path,
            StringComparer.OrdinalIgnoreCase)
        .Where(paths => paths.Count() > 1)
        .Select(paths => $"the module '{paths.Key}' has more than one file: {string.Join(", ", paths)}");
}
