using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Tidelock
{
    /// <summary>What <see cref="LuaEnv.Reload"/> did, and what it could not.</summary>
    public sealed class ReloadResult
    {
        // As bytes, since a name in a script that is not UTF-8 must not fail a reload that has happened.
        internal ReloadResult(string module, byte[] report)
        {
            string[] parts = Encoding.UTF8.GetString(report).Split('\0');
            Module = module;
            Updated = int.Parse(parts[0], CultureInfo.InvariantCulture);
            Outdated = Lines(parts, 'o');
            Kept = Lines(parts, 'k');
        }

        /// <summary>The module's name.</summary>
        public string Module { get; }

        /// <summary>How many live functions were replaced.</summary>
        public int Updated { get; }

        /// <summary>What still runs old code, or may now run twice, each with its file and line.</summary>
        public IReadOnlyList<string> Outdated { get; }

        /// <summary>Data that kept its value where the new source gives another. At most 100.</summary>
        public IReadOnlyList<string> Kept { get; }

        /// <summary>All of the above, for a log.</summary>
        public override string ToString() => string.Join("\n  ", Outdated
            .Concat(Kept.Select(line => "kept: " + line))
            .Prepend($"reloaded '{Module}'; functions updated: {Updated}"));

        private static string[] Lines(string[] parts, char initial) =>
            parts.Where(part => part[0] == initial).Select(part => part.Substring(1)).ToArray();
    }
}
