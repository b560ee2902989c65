using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// A verified set, open for reading. Its creator owns it. One thread at a time uses it.
    /// </summary>
    internal sealed class InstalledSet : IDisposable
    {
        public readonly PatchHeader Header;
        public readonly ScriptArchive Archive;

        // A name in the wrong case works on a developer's disk. To miss it here would run the shipped script.
        private readonly Dictionary<string, string> paths =
            new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);

        public InstalledSet(PatchHeader header, ScriptArchive archive)
        {
            (Header, Archive) = (header, archive);
            foreach (string path in archive.Verify(header).Digests.Keys)
                paths[ScriptPath.ModuleOf(path)!] = path;
        }

        public byte[]? Load(ref string filepath)
        {
            string module = filepath.Replace('/', '.');
            if (!paths.TryGetValue(module, out var path) && !paths.TryGetValue(module + ".init", out path))
                return null;
            filepath = path;
            return Archive.Read(path);
        }

        public void Dispose() => Archive.Dispose();
    }
}
