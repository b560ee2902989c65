namespace Tidelock.Tool;

/// <summary>Writes the files that the user names, whole or not at all.</summary>
internal static class OutputFile
{
    public static void Write(string path, byte[] bytes, bool mayReplace = true, bool isSecret = false)
    {
        string temporary = $"{path}.{Path.GetRandomFileName()}";
        var options = new FileStreamOptions { Mode = FileMode.CreateNew, Access = FileAccess.Write };
        if (isSecret && !OperatingSystem.IsWindows())
            options.UnixCreateMode = UnixFileMode.UserRead | UnixFileMode.UserWrite;
        try
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(temporary))!);
            using (var file = new FileStream(temporary, options))
            {
                file.Write(bytes);
                file.Flush(flushToDisk: true);
            }
            File.Move(temporary, path, mayReplace);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            if (File.Exists(temporary))
                File.Delete(temporary);
            string reason = Directory.Exists(path) ? "it is a folder" : error.Message;
            throw new UsageException($"cannot write '{path}': {reason}");
        }
    }
}
