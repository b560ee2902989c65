using System;
using System.Collections.Generic;
using System.Linq;

namespace Tidelock
{
    /// <summary>
    /// The patch sets installed on this device. Its creator owns it. Any thread may use it, and an install
    /// does not hold up <see cref="Load"/>.
    /// </summary>
    public sealed partial class PatchStore : IDisposable
    {
        private readonly PatchFolder folder;
        private readonly object runningLock = new object();
        private InstalledSet? running;
        private bool hasBooted;
        private bool isDisposed;
        private int trialStarts = 1;

        /// <summary>Touches no file until it is used.</summary>
        /// <param name="folder">Where sets are kept. It is made if need be.</param>
        /// <param name="app">The app's name, as given to <c>tidelock pack</c>.</param>
        /// <param name="appVersion">Its version, likewise. Sets for any other are ignored.</param>
        /// <param name="publicKey">The text of the .pub file from <c>tidelock keygen</c>.</param>
        public PatchStore(string folder, string app, string appVersion, string publicKey)
            : this(new PatchDisk(folder), app, appVersion, publicKey)
        {
        }

        internal PatchStore(PatchDisk disk, string app, string appVersion, string publicKey)
        {
            PatchKey key = PatchKey.Parse(publicKey ?? throw new ArgumentNullException(nameof(publicKey)))
                ?? throw new ArgumentException(
                    "expected the text of a .pub file from `tidelock keygen`, which starts with 'rsa:'",
                    nameof(publicKey));
            folder = new PatchFolder(disk, key, Name(app, nameof(app)), Name(appVersion, nameof(appVersion)));
        }

        /// <summary>How many times a new set may boot without confirming. 1 by default.</summary>
        public int TrialStarts
        {
            get => trialStarts;
            set =>
                trialStarts = value > 0 ? value : throw new ArgumentOutOfRangeException(nameof(TrialStarts));
        }

        /// <summary>The lowest version that <see cref="Install(System.IO.Stream)"/> takes.</summary>
        public long MinimumVersion => folder.ReadState().Minimum;

        private long RunningVersion
        {
            get
            {
                lock (runningLock) return running?.Header.Version ?? 0;
            }
        }

        /// <summary>
        /// Chooses the set that <see cref="Load"/> serves: the newest that is intact and has not failed its
        /// trial. Each call counts as a start of a set on trial.
        /// </summary>
        public PatchBoot Boot()
        {
            lock (runningLock)
            {
                CheckOpen();
                var problems = new List<PatchException>();
                PatchState state = ReadState(problems);
                running?.Dispose();
                running = null;
                foreach (long version in state.Versions.Where(version => version != 0))
                {
                    running = Start(version, state, problems);
                    if (running != null) break;
                }
                hasBooted = true;
                Attempt(() =>
                {
                    using (folder.LockSets(waits: false)) folder.Sweep(RunningVersion);
                });
                return new PatchBoot(
                    RunningVersion, running != null && RunningVersion == state.Trial, problems);
            }
        }

        /// <summary>
        /// A loader for <see cref="LuaEnv.AddLoader"/>, to go before that of the shipped scripts.
        /// </summary>
        /// <inheritdoc cref="LuaEnv.CustomLoader"/>
        public byte[]? Load(ref string filepath)
        {
            lock (runningLock)
            {
                CheckBooted();
                return running?.Load(ref filepath);
            }
        }

        /// <summary>Ends the trial of the set that runs. Call it once the game has come up.</summary>
        /// <returns>False if that could not be recorded, as on a full disk. It may be called again.</returns>
        public bool Confirm()
        {
            lock (runningLock)
            {
                CheckBooted();
                long version = RunningVersion;
                return Attempt(() =>
                {
                    if (version > folder.ReadState().Confirmed)
                        folder.ChangeState(state => state.Confirm(version));
                });
            }
        }

        /// <summary>Gives a set that failed its trial a new one, from the next <see cref="Boot"/>.</summary>
        /// <returns>False if that could not be recorded.</returns>
        public bool Retry()
        {
            CheckOpen();
            return Attempt(() => folder.ChangeState(state => state.TrialStarts = 0));
        }

        /// <summary>Closes the set that runs.</summary>
        public void Dispose()
        {
            lock (runningLock)
            {
                isDisposed = true;
                running?.Dispose();
            }
        }

        private static string Name(string text, string parameter) => ScriptPath.IsName(text)
            ? text
            : throw new ArgumentException(
                $"expected one line of 1 to {PatchLimits.NameBytes} bytes", parameter);

        private static PatchException StorageFailure(string action, Exception error) =>
            new PatchException(PatchProblem.Storage, $"cannot {action}: {error.Message}", error);

        // For what the game can go on without.
        private static bool Attempt(Action action)
        {
            try
            {
                action();
                return true;
            }
            catch (Exception error) when (PatchDisk.IsFailure(error))
            {
                return false;
            }
        }

        private PatchState ReadState(List<PatchException> problems)
        {
            try
            {
                return folder.ReadState(problems.Add);
            }
            catch (Exception error) when (PatchDisk.IsFailure(error))
            {
                problems.Add(StorageFailure("read which patch sets are installed", error));
                return new PatchState();
            }
        }

        private InstalledSet? Start(long version, PatchState state, List<PatchException> problems)
        {
            bool isTrial = version == state.Trial;
            if (isTrial && state.TrialStarts >= trialStarts)
            {
                problems.Add(new PatchException(
                    PatchProblem.Unconfirmed, $"patch set {version} never confirmed its boot"));
                return null;
            }
            InstalledSet? set = null;
            try
            {
                set = folder.Open(version);

                // A start that went uncounted could crash the game for ever.
                if (isTrial) folder.ChangeState(current => current.Start(version));
                return set;
            }
            catch (PatchException damage)
            {
                problems.Add(damage);
                Attempt(() => folder.ChangeState(current => current.Forget(version)));
            }
            catch (Exception error) when (PatchDisk.IsFailure(error))
            {
                problems.Add(StorageFailure($"start patch set {version}", error));
                set?.Dispose();
            }
            return null;
        }

        private void CheckOpen()
        {
            if (isDisposed) throw new ObjectDisposedException(nameof(PatchStore));
        }

        private void CheckBooted()
        {
            CheckOpen();
            if (!hasBooted)
                throw new InvalidOperationException("call Boot first, to choose the set that runs");
        }
    }
}
