namespace Tidelock.Tool;

/// <summary>Opens the files that the user names, turning each failure into a message.</summary>
internal static class InputFile
{
    public static T Open<T>(string kind, string path, Func<string, T> open)
    {
        if (!File.Exists(path))
            throw Failure(Directory.Exists(path) ? "it is a folder" : "no such file");
        try
        {
            return open(path);
        }
        catch (BadImageFormatException)
        {
            throw Failure("it is not a .NET assembly that this runtime can load");
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException or PatchException)
        {
            throw Failure(error.Message);
        }

        UsageException Failure(string reason) => new($"cannot open {kind} '{path}': {reason}");
    }
}
