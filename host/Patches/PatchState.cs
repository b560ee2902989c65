using System;
using System.IO;

namespace Tidelock
{
    /// <summary>Which installed sets matter, by version. 0 stands for the app's shipped scripts.</summary>
    internal sealed class PatchState
    {
        private const string Format = "tidelock-state";
        private const int FormatVersion = 1;

        /// <summary>The lowest version that may be installed.</summary>
        public long Minimum = 1;

        /// <summary>
        /// Not yet confirmed. It stays after it fails, as the fix may be a difference from it.
        /// </summary>
        public long Trial;
        public long TrialStarts;
        public long Confirmed;
        public long Previous;

        public long[] Versions => new[] { Trial, Confirmed, Previous };

        /// <summary>An update of the app brings newer scripts of its own, so it starts afresh.</summary>
        public static PatchState Read(Stream stream, string app, string appVersion)
        {
            var fields = new FieldReader(stream, "the record of installed patch sets", Format, FormatVersion);
            if (fields.Text("app") != app || fields.Text("app-version") != appVersion)
                return new PatchState();
            return new PatchState
            {
                Minimum = Math.Max(fields.Number("minimum"), 1),
                Trial = fields.Number("trial"),
                TrialStarts = fields.Number("trial-starts"),
                Confirmed = fields.Number("confirmed"),
                Previous = fields.Number("previous"),
            };
        }

        public byte[] ToBytes(string app, string appVersion) => FieldReader.Format(
            (Format, FormatVersion), ("app", app), ("app-version", appVersion), ("minimum", Minimum),
            ("trial", Trial), ("trial-starts", TrialStarts), ("confirmed", Confirmed),
            ("previous", Previous));

        public void Add(long version) => (Minimum, Trial, TrialStarts) = (version + 1, version, 0);

        public void Start(long version) => TrialStarts += version == Trial ? 1 : 0;

        public void Confirm(long version)
        {
            if (version > Confirmed) (Previous, Confirmed) = (Confirmed, version);
            if (version == Trial) (Trial, TrialStarts) = (0, 0);
        }

        /// <summary>Drops a damaged set. If it was the newest, it may be installed again.</summary>
        public void Forget(long version)
        {
            if (version == Minimum - 1) Minimum = version;
            if (version == Trial) (Trial, TrialStarts) = (0, 0);
            if (version == Previous) Previous = 0;
            if (version == Confirmed) (Confirmed, Previous) = (Previous, 0);
        }
    }
}
