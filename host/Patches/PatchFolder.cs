using System;
using System.IO;
using System.Linq;

namespace Tidelock
{
    /// <summary>
    /// The files of a store. A set's files mean nothing until the state names them, and the state changes
    /// by one rename, so whenever the process dies the folder holds the old sets or the new.
    /// </summary>
    internal sealed class PatchFolder
    {
        private const string StateFile = "tidelock-state";
        private const string NextStateFile = "tidelock-state.new";
        private const string SetPrefix = "tidelock-set-";
        private const string DownloadFile = SetPrefix + "download";

        private static readonly TimeSpan Patience = TimeSpan.FromSeconds(10);

        private readonly PatchDisk disk;
        private readonly PatchKey key;
        private readonly string app;
        private readonly string appVersion;

        public PatchFolder(PatchDisk disk, PatchKey key, string app, string appVersion) =>
            (this.disk, this.key, this.app, this.appVersion) = (disk, key, app, appVersion);

        public PatchHeader ReadHeader(Stream stream) => PatchHeader.Read(stream, key, app, appVersion);

        /// <summary>
        /// A state that cannot be understood counts as empty, so that the app still starts.
        /// </summary>
        public PatchState ReadState(Action<PatchException>? report = null)
        {
            if (!disk.Has(StateFile)) return new PatchState();
            try
            {
                using Stream stream = disk.Open(StateFile);
                return PatchState.Read(stream, app, appVersion);
            }
            catch (PatchException error)
            {
                report?.Invoke(new PatchException(PatchProblem.Damaged, error.Message, error));
                return new PatchState();
            }
        }

        public void ChangeState(Action<PatchState> change)
        {
            using IDisposable held = disk.Lock("tidelock-state.lock", Patience);
            PatchState state = ReadState();
            change(state);
            byte[] bytes = state.ToBytes(app, appVersion);
            disk.Write(NextStateFile, file => file.Write(bytes, 0, bytes.Length));
            disk.Rename(NextStateFile, StateFile);
        }

        /// <summary>To be held while sets are written or swept.</summary>
        public IDisposable LockSets(bool waits) =>
            disk.Lock("tidelock-install.lock", waits ? Patience : TimeSpan.Zero);

        /// <summary>Throws <see cref="PatchProblem.Damaged"/> unless the set is as it was signed.</summary>
        public InstalledSet Open(long version)
        {
            if (!disk.Has(HeaderFile(version)) || !disk.Has(ArchiveFile(version)))
                throw new PatchException(PatchProblem.Damaged, $"installed patch set {version} has gone");

            // A file that will not open may only be busy, so that failure is not taken for damage.
            using Stream lines = disk.Open(HeaderFile(version));
            Stream archive = disk.Open(ArchiveFile(version));
            try
            {
                PatchHeader header = ReadHeader(lines);
                if (header.Version != version) throw new InvalidDataException("it has another set's header");
                return new InstalledSet(header, new ScriptArchive(archive));
            }
            catch (Exception error) when (error is not OutOfMemoryException)
            {
                archive.Dispose();
                throw new PatchException(
                    PatchProblem.Damaged, $"installed patch set {version} is damaged: {error.Message}",
                    error);
            }
        }

        /// <summary>Null unless the set is intact and has those contents.</summary>
        public InstalledSet? OpenIfItHolds(long version, string contents)
        {
            if (!disk.Has(HeaderFile(version))) return null;
            try
            {
                using Stream lines = disk.Open(HeaderFile(version));
                return ReadHeader(lines).Contents == contents ? Open(version) : null;
            }
            catch (PatchException)
            {
                return null;
            }
        }

        /// <summary>Stores the rest of the stream as a whole set, and verifies what it stored.</summary>
        public void Write(PatchHeader header, Stream stream, InstalledSet? older)
        {
            string archiveFile = ArchiveFile(header.Version);
            disk.Write(older == null ? archiveFile : DownloadFile, file => header.CopyArchive(stream, file));
            try
            {
                if (older != null)
                {
                    using Stream download = disk.Open(DownloadFile);
                    var difference = new ScriptArchive(download);
                    disk.Write(archiveFile, file =>
                        ScriptArchive.Write(
                            file, difference.AppliedTo(older.Archive), Array.Empty<string>()));
                }
                using Stream written = disk.Open(archiveFile);
                new ScriptArchive(written).Verify(header);
            }
            catch (InvalidDataException error)
            {
                throw new PatchException(
                    PatchProblem.Malformed, $"the patch set's zip is not valid: {error.Message}", error);
            }
            disk.Write(HeaderFile(header.Version), file => file.Write(header.Bytes, 0, header.Bytes.Length));
        }

        /// <summary>Deletes the files of every set but those in the state, and the one that runs.</summary>
        public void Sweep(long running)
        {
            var kept = ReadState().Versions.Append(running)
                .SelectMany(version => new[] { HeaderFile(version), ArchiveFile(version) });
            foreach (string name in disk.Names.Except(kept))
            {
                if (name.StartsWith(SetPrefix, StringComparison.Ordinal)) disk.Delete(name);
            }
        }

        private static string HeaderFile(long version) => $"{SetPrefix}{version}.header";

        private static string ArchiveFile(long version) => $"{SetPrefix}{version}.zip";
    }
}
