using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace Tidelock
{
    /// <summary>A store's folder. Each change to it is a virtual call, where tests inject faults.</summary>
    internal class PatchDisk
    {
        private readonly string folder;

        public PatchDisk(string folder) => this.folder = Path.GetFullPath(folder);

        public IEnumerable<string> Names => Directory.GetFiles(folder).Select(path => Path.GetFileName(path));

        public static bool IsFailure(Exception error) => error is IOException or UnauthorizedAccessException;

        public string PathOf(string name) => Path.Combine(folder, name);

        public bool Has(string name) => File.Exists(PathOf(name));

        public Stream Open(string name) =>
            new FileStream(PathOf(name), FileMode.Open, FileAccess.Read, FileShare.Read | FileShare.Delete);

        /// <summary>Writes a new file, which is on the disk itself when this returns.</summary>
        public virtual void Write(string name, Action<Stream> write)
        {
            // Whoever still reads an old file of this name keeps its bytes.
            File.Delete(PathOf(name));
            using var file = new FileStream(PathOf(name), FileMode.CreateNew, FileAccess.Write);
            write(file);
            file.Flush(flushToDisk: true);
        }

        /// <summary>One atomic step.</summary>
        public virtual void Rename(string from, string to)
        {
            if (Has(to)) File.Replace(PathOf(from), PathOf(to), null);
            else File.Move(PathOf(from), PathOf(to));
        }

        public virtual void Delete(string name) => File.Delete(PathOf(name));

        /// <summary>Keeps others out until it is disposed, or the process ends.</summary>
        public IDisposable Lock(string name, TimeSpan patience)
        {
            Directory.CreateDirectory(folder);
            for (var waited = Stopwatch.StartNew(); ; Thread.Sleep(10))
            {
                try
                {
                    return new FileStream(
                        PathOf(name), FileMode.OpenOrCreate, FileAccess.Write, FileShare.None);
                }
                catch (IOException)
                {
                    if (!Has(name) || waited.Elapsed >= patience) throw;
                }
            }
        }
    }
}
