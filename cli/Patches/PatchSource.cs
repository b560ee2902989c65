using Script = (string Path, byte[] Source);

namespace Tidelock.Tool;

/// <summary>Reads a folder of scripts for packing, and refuses one that would not work on a device.</summary>
internal static class PatchSource
{
    public static List<Script> Read(string folder, LuaEngine engine)
    {
        (List<string> paths, List<string> rest) = ScriptFolder.Split(folder);
        if (rest.Where(path => !path.EndsWith(".meta")).ToList() is [string first, ..] others)
            Console.Error.WriteLine($"tidelock: other files left out: {others.Count}, such as '{first}'");

        // macOS may store an accent apart from its letter, while scripts spell the two as one.
        List<Script> scripts =
            [.. paths.Select(path => (path.Normalize(), ScriptFolder.Read(Path.Join(folder, path))))];
        using var compiler = new ScriptCompiler(engine);
        var errors = scripts.Select(
            script => compiler.Compile(Path.Join(folder, script.Path), script.Source).Error);
        List<string> problems = [.. errors.OfType<string>(), .. Clashes(scripts)];
        return problems.Count == 0
            ? scripts
            : throw new UsageException($"nothing was packed:\n{string.Join('\n', problems)}");
    }

    private static IEnumerable<string> Clashes(List<Script> scripts) => scripts
        .GroupBy(script => ScriptPath.ModuleOf(script.Path), script => script.Path,
            StringComparer.OrdinalIgnoreCase)
        .Where(paths => paths.Count() > 1)
        .Select(paths => $"the module '{paths.Key}' has more than one file: {string.Join(", ", paths)}");
}
