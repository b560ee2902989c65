using System;

namespace Tidelock
{
    /// <summary>Why a patch set was not installed, or does not run.</summary>
    public enum PatchProblem
    {
        /// <summary>It is not a patch set, or it breaks the format's rules.</summary>
        Malformed = 1,

        /// <summary>Its format is from a later release of Tidelock.</summary>
        NewerFormat,

        /// <summary>It ends early. Download it again.</summary>
        Truncated,

        /// <summary>Its bytes are not those that were signed.</summary>
        Tampered,

        /// <summary>It was signed with another key.</summary>
        WrongKey,

        /// <summary>It is for another app, or another version of this one.</summary>
        WrongApp,

        /// <summary>It is past a limit of size.</summary>
        TooLarge,

        /// <summary>Its version is below <see cref="PatchStore.MinimumVersion"/>.</summary>
        NotNewer,

        /// <summary>It is a difference from a set that is not here. Install the whole set.</summary>
        MissingBase,

        /// <summary>The folder could not be written, as when the disk is full.</summary>
        Storage,

        /// <summary>It used up its trial and never confirmed its boot.</summary>
        Unconfirmed,

        /// <summary>Its installed files have changed or gone.</summary>
        Damaged,
    }

    /// <summary>A patch set was refused. What was installed before is untouched.</summary>
    public sealed class PatchException : Exception
    {
        internal PatchException(PatchProblem problem, string message, Exception? cause = null)
            : base(message, cause) => Problem = problem;

        /// <summary>The cause, for code to act on.</summary>
        public PatchProblem Problem { get; }
    }
}
