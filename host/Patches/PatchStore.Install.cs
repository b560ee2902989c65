using System;
using System.IO;
using System.Linq;

namespace Tidelock
{
    public sealed partial class PatchStore
    {
        /// <summary>Verifies a set and installs it. It runs from the next <see cref="Boot"/>.</summary>
        /// <param name="set">Read once, to its end. It need not seek. The caller closes it.</param>
        /// <returns>The set's version.</returns>
        /// <exception cref="PatchException">It is refused, and nothing has changed.</exception>
        public long Install(Stream set)
        {
            if (set == null) throw new ArgumentNullException(nameof(set));
            CheckOpen();
            PatchHeader header = PatchHeader.Receive(() => folder.ReadHeader(set));
            try
            {
                using IDisposable held = folder.LockSets(waits: true);
                Install(header, set);
                return header.Version;
            }
            catch (Exception error) when (PatchDisk.IsFailure(error))
            {
                throw StorageFailure($"install patch set {header.Version}", error);
            }
        }

        private void Install(PatchHeader header, Stream set)
        {
            PatchState state = folder.ReadState();
            if (header.Version < state.Minimum)
            {
                throw new PatchException(PatchProblem.NotNewer,
                    $"patch set {header.Version} is not new: the next must be {state.Minimum} or above");
            }
            try
            {
                using InstalledSet? older = header.IsWhole ? null : FindBase(header, state);
                Attempt(() => folder.Sweep(RunningVersion));
                folder.Write(header, set, older);
                folder.ChangeState(current => current.Add(header.Version));
            }
            finally
            {
                Attempt(() => folder.Sweep(RunningVersion));
            }
        }

        private InstalledSet FindBase(PatchHeader header, PatchState state) =>
            state.Versions.Append(RunningVersion)
                .Select(version => folder.OpenIfItHolds(version, header.BaseContents))
                .FirstOrDefault(set => set != null)
            ?? throw new PatchException(PatchProblem.MissingBase,
                $"patch set {header.Version} is a difference from version {header.BaseVersion}, which is not "
                + "installed; install the whole set");
    }
}
