using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>What <see cref="PatchStore.Boot"/> chose.</summary>
    public sealed class PatchBoot
    {
        internal PatchBoot(long version, bool isOnTrial, IReadOnlyList<PatchException> problems) =>
            (Version, IsOnTrial, Problems) = (version, isOnTrial, problems);

        /// <summary>The version of the set that runs, or 0 for the app's shipped scripts.</summary>
        public long Version { get; }

        /// <summary>
        /// Whether the set will be given up unless <see cref="PatchStore.Confirm"/> is called.
        /// </summary>
        public bool IsOnTrial { get; }

        /// <summary>Why each newer set was passed over. Empty when the newest runs.</summary>
        public IReadOnlyList<PatchException> Problems { get; }
    }
}
