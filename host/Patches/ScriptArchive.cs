using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

namespace Tidelock
{
    /// <summary>The zip of a set. Disposing it closes its stream. One thread at a time uses it.</summary>
    internal sealed class ScriptArchive : IDisposable
    {
        private const string ScriptFolder = "scripts/";
        private const string RemovedFile = "removed.txt";

        // Fixed, so that the same scripts give the same bytes.
        private static readonly DateTime WriteTime = new DateTime(2000, 1, 1);

        private readonly ZipArchive zip;

        public ScriptArchive(Stream stream) =>
            zip = new ZipArchive(stream, ZipArchiveMode.Read, leaveOpen: false, Encoding.UTF8);

        public IEnumerable<string> Paths => zip.Entries
            .Select(entry => entry.FullName)
            .Where(name => name != RemovedFile)
            .Select(name => name.StartsWith(ScriptFolder, StringComparison.Ordinal)
                ? name.Substring(ScriptFolder.Length)
                : throw new PatchException(
                    PatchProblem.Malformed, $"the path '{name}' does not stay inside {ScriptFolder}"));

        public IEnumerable<(string Path, byte[] Source)> Scripts => Paths.Select(path => (path, Read(path)));

        public static void Write(
            Stream to, IEnumerable<(string Path, byte[] Source)> scripts, IReadOnlyCollection<string> removed)
        {
            using var zip = new ZipArchive(to, ZipArchiveMode.Create, leaveOpen: true, Encoding.UTF8);
            foreach ((string path, byte[] source) in scripts) Add(ScriptFolder + path, source);
            if (removed.Count > 0)
                Add(RemovedFile, Encoding.UTF8.GetBytes(string.Join("\n", removed) + "\n"));

            void Add(string name, byte[] bytes)
            {
                ZipArchiveEntry entry = zip.CreateEntry(name);
                entry.LastWriteTime = WriteTime;
                using Stream stream = entry.Open();
                stream.Write(bytes, 0, bytes.Length);
            }
        }

        public byte[] Read(string path) => Read(zip.GetEntry(ScriptFolder + path)!);

        /// <summary>
        /// The scripts that result when this is a difference from <paramref name="older"/>.
        /// </summary>
        public IEnumerable<(string Path, byte[] Source)> AppliedTo(ScriptArchive older)
        {
            string removed = zip.GetEntry(RemovedFile) is { } list ? Encoding.UTF8.GetString(Read(list)) : "";
            return older.Paths.Except(removed.Split('\n')).Except(Paths)
                .Select(path => (path, older.Read(path)))
                .Concat(Scripts);
        }

        /// <summary>Reads every script, and throws unless they are those that the header means.</summary>
        public ScriptListing Verify(PatchHeader header)
        {
            var listing = new ScriptListing();
            foreach ((string path, byte[] source) in Scripts) listing.Add(path, source);
            return listing.Digest == header.Contents
                ? listing
                : throw new PatchException(
                    PatchProblem.Tampered, "the scripts are not those that were signed");
        }

        public void Dispose() => zip.Dispose();

        // Never more than the entry declares, however far its data would inflate.
        private static byte[] Read(ZipArchiveEntry entry)
        {
            PatchLimits.Check(
                entry.Length, PatchLimits.ScriptBytes, $"the size in bytes of '{entry.FullName}'");
            using var reader = new BinaryReader(entry.Open());
            return reader.ReadBytes((int)Math.Max(entry.Length, 0));
        }
    }
}
