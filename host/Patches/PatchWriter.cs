using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;

namespace Tidelock
{
    /// <summary>Makes the bytes of a set.</summary>
    internal static class PatchWriter
    {
        /// <summary>
        /// Completes a header that names the app and the version, and if <paramref name="older"/> is given,
        /// that set's version as the base.
        /// </summary>
        public static byte[] Pack(
            PatchHeader header, IReadOnlyCollection<(string Path, byte[] Source)> scripts,
            ScriptListing? older,
            RSA privateKey)
        {
            var listing = new ScriptListing();
            foreach ((string path, byte[] source) in scripts) listing.Add(path, source);
            older ??= new ScriptListing();
            header.Contents = listing.Digest;
            header.BaseContents = older.Digest;

            var archive = new MemoryStream();
            ScriptArchive.Write(
                archive,
                scripts.Where(
                    each => older.Digests.GetValueOrDefault(each.Path) != listing.Digests[each.Path]),
                older.Digests.Keys.Except(listing.Digests.Keys).ToList());
            PatchLimits.Check(archive.Length, PatchLimits.ArchiveBytes, "the patch set's size in bytes");
            return Seal(header, archive.ToArray(), privateKey);
        }

        public static byte[] Seal(PatchHeader header, byte[] archive, RSA privateKey)
        {
            header.ArchiveSize = archive.Length;
            header.ArchiveDigest = Digest.Of(archive);
            header.Sign(privateKey);
            return header.Bytes.Concat(archive).ToArray();
        }
    }
}
