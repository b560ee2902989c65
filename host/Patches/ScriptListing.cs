using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Tidelock
{
    /// <summary>The paths and digests of a set's scripts, held to the format's rules.</summary>
    internal sealed class ScriptListing
    {
        private readonly SortedDictionary<string, string> digests =
            new SortedDictionary<string, string>(StringComparer.Ordinal);
        private long totalBytes;

        public IReadOnlyDictionary<string, string> Digests => digests;

        /// <summary>Stands for the scripts, however they are zipped.</summary>
        public string Digest => Tidelock.Digest.Of(
            Encoding.UTF8.GetBytes(string.Concat(digests.Select(each => $"{each.Value}  {each.Key}\n"))));

        public void Add(string path, byte[] source)
        {
            ScriptPath.Check(path);
            PatchLimits.Check(source.Length, PatchLimits.ScriptBytes, $"the size in bytes of '{path}'");
            PatchLimits.Check(
                totalBytes += source.Length, PatchLimits.TotalBytes, "the scripts' size in bytes");
            PatchLimits.Check(digests.Count + 1, PatchLimits.Scripts, "the number of scripts");
            if (!digests.TryAdd(path, Tidelock.Digest.Of(source)))
                throw new PatchException(PatchProblem.Malformed, $"the path '{path}' occurs twice");
        }
    }
}
