using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Tidelock
{
    /// <summary>What <see cref="LuaEnv.Reload"/> did, and what it could not.</summary>
    public sealed class ReloadResult
    {
        internal ReloadResult(string module, LuaTable report)
        {
            Module = module;
            Updated = report.Get<int>("updated");
            Outdated = Lines(report, "outdated");
            Kept = Lines(report, "kept");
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

        // As bytes, since a name in a script that is not UTF-8 must not fail a reload that has happened.
        private static string[] Lines(LuaTable report, string name)
        {
            using var lines = report.Get<LuaTable>(name);
            return Enumerable.Range(1, lines.Length)
                .Select(i => Encoding.UTF8.GetString(lines.Get<int, byte[]>(i)))
                .ToArray();
        }
    }
}
