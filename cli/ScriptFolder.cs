namespace Tidelock.Tool;

/// <summary>Finds the scripts in a folder and below it.</summary>
internal static class ScriptFolder
{
    /// <summary>
    /// Paths from the folder, with forward slashes, in order. Names that start with a dot are passed over:
    /// they belong to version control, editors and macOS.
    /// </summary>
    public static (List<string> Scripts, List<string> Others) Split(string folder)
    {
        if (!Directory.Exists(folder))
            throw Failure(File.Exists(folder) ? "it is a file" : "no such folder");
        try
        {
            ILookup<bool, string> files = Walk(folder, "", depth: 0)
                .Order(StringComparer.Ordinal)
                .ToLookup(path => ScriptPath.ModuleOf(path) is not null);
            return files.Contains(true)
                ? ([.. files[true]], [.. files[false]])
                : throw new UsageException($"there is no .lua, .lua.txt or .lua.bytes file in '{folder}'");
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            throw Failure(error.Message);
        }

        UsageException Failure(string reason) => new($"cannot open folder '{folder}': {reason}");
    }

    public static byte[] Read(string path) => InputFile.Open("script", path, file =>
    {
        PatchLimits.Check(
            new FileInfo(file).Length, PatchLimits.ScriptBytes, $"the size in bytes of '{file}'");
        return File.ReadAllBytes(file);
    });

    private static IEnumerable<string> Walk(string folder, string prefix, int depth)
    {
        if (depth > 32)
            throw new IOException("it is over 32 folders deep, or has a link that leads back into it");
        return new DirectoryInfo(folder).EnumerateFileSystemInfos()
            .Where(entry => !entry.Name.StartsWith('.'))
            .SelectMany(entry => entry is DirectoryInfo
                ? Walk(entry.FullName, $"{prefix}{entry.Name}/", depth + 1)
                : [prefix + entry.Name]);
    }
}
