using System.Text;

namespace Tidelock.Tool;

/// <summary>The files of one run. They replace those of the last, and never any other file.</summary>
internal sealed class HintFolder(string folder)
{
    private const string Mark = "-- Written by `tidelock hints`, which replaces this file each time.";
    private const string Extension = ".d.lua";

    // By default the language server passes over a file of 500 KB.
    private const int PartBytes = 300_000;

    private readonly Dictionary<string, string> files = [];

    public int Count => files.Count;

    public void AddResource(string name, string module)
    {
        using var source = new StreamReader(typeof(HintFolder).Assembly.GetManifestResourceStream(name)!);
        Add(name, module, source.ReadToEnd().ReplaceLineEndings("\n").Replace("---@meta _\n", ""));
    }

    public void AddBlocks(string name, IEnumerable<string> blocks)
    {
        var part = new StringBuilder();
        int number = 1, bytes = 0;
        foreach (string block in blocks)
        {
            if (bytes > PartBytes)
                Flush();
            part.Append('\n').Append(block);
            bytes += Encoding.UTF8.GetByteCount(block);
        }
        Flush();

        void Flush()
        {
            Add(number == 1 ? name : $"{name}-{number}", "_", part.ToString());
            (part.Length, bytes, number) = (0, 0, number + 1);
        }
    }

    public void Save()
    {
        if (File.Exists(folder))
            throw new UsageException($"cannot write to '{folder}': it is a file");
        try
        {
            string[] old = Directory.Exists(folder) ? Directory.GetFiles(folder, "*" + Extension) : [];
            if (files.Keys.FirstOrDefault(path => File.Exists(path) && !IsOurs(path)) is string other)
                throw new UsageException($"will not replace '{other}', which `tidelock hints` did not write");
            foreach (string path in old.Except(files.Keys).Where(IsOurs))
                File.Delete(path);

            // An editor reads again each file that is touched.
            foreach ((string path, string text) in files)
            {
                if (!File.Exists(path) || File.ReadAllText(path) != text)
                    OutputFile.Write(path, Encoding.UTF8.GetBytes(text));
            }
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            throw new UsageException($"cannot write to '{folder}': {error.Message}");
        }
    }

    private static bool IsOurs(string path) => File.ReadLines(path).Take(2).Contains(Mark);

    // A module named `_` cannot be required.
    private void Add(string name, string module, string text) =>
        files.Add(Path.Combine(folder, name + Extension), $"---@meta {module}\n{Mark}\n{text}");
}
