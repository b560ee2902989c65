using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;

namespace Tidelock
{
    /// <summary>
    /// The signed lines that a set starts with. They come before the zip, and vouch for it, so that a wrong
    /// set is refused before its body is downloaded and no unsigned byte reaches the zip reader.
    /// </summary>
    internal sealed class PatchHeader
    {
        private const string Format = "tidelock-patch";
        private const int FormatVersion = 1;

        public string App = "";
        public string AppVersion = "";
        public long Version;

        /// <summary>The <see cref="ScriptListing.Digest"/> of the set once it is installed.</summary>
        public string Contents = "";

        /// <summary>0 for a whole set.</summary>
        public long BaseVersion;
        public string BaseContents = "";
        public long ArchiveSize;
        public string ArchiveDigest = "";

        /// <summary>The lines as they were read or signed.</summary>
        public byte[] Bytes { get; private set; } = Array.Empty<byte>();

        public bool IsWhole => BaseVersion == 0;

        /// <summary>Reads a header, which is signed with the key and is for the app, or throws.</summary>
        public static PatchHeader Read(Stream stream, PatchKey key, string app, string appVersion)
        {
            var fields = new FieldReader(stream, "the patch set", Format, FormatVersion);
            var header = new PatchHeader
            {
                App = fields.Text("app"),
                AppVersion = fields.Text("app-version"),
                Version = fields.Number("version"),
                Contents = fields.Text("contents"),
                BaseVersion = fields.Number("base-version"),
                BaseContents = fields.Text("base-contents"),
                ArchiveSize = fields.Number("archive-size"),
                ArchiveDigest = fields.Text("archive-sha256"),
            };
            string signer = fields.Text("key");
            if (!key.HasSigned(fields.Bytes, fields.Text("signature")))
            {
                throw signer == key.Id
                    ? new PatchException(PatchProblem.Tampered, "the patch set does not match its signature")
                    : new PatchException(
                        PatchProblem.WrongKey, $"the patch set is not signed with this app's key, {key.Id}");
            }
            if (header.App != app || header.AppVersion != appVersion)
            {
                throw new PatchException(PatchProblem.WrongApp,
                    $"the patch set is for {header.App} {header.AppVersion}, but this is {app} {appVersion}");
            }
            PatchLimits.Check(header.ArchiveSize, PatchLimits.ArchiveBytes, "the patch set's size in bytes");
            header.Bytes = fields.Bytes;
            return header;
        }

        /// <summary>Reads from the caller's stream, whose failures are not those of the disk.</summary>
        public static T Receive<T>(Func<T> read)
        {
            try
            {
                return read();
            }
            catch (IOException error)
            {
                throw new PatchException(
                    PatchProblem.Truncated, $"the patch set is cut short: {error.Message}", error);
            }
        }

        public void Sign(RSA privateKey)
        {
            byte[] signed = FieldReader.Format(
                (Format, FormatVersion), ("app", App), ("app-version", AppVersion), ("version", Version),
                ("contents", Contents), ("base-version", BaseVersion), ("base-contents", BaseContents),
                ("archive-size", ArchiveSize), ("archive-sha256", ArchiveDigest),
                ("key", new PatchKey(privateKey.ExportParameters(false)).Id));
            Bytes = signed.Concat(
                FieldReader.Format(("signature", PatchKey.Sign(privateKey, signed)))).ToArray();
        }

        /// <summary>Copies the zip that follows the header, and throws unless it is the signed one.</summary>
        public void CopyArchive(Stream from, Stream to)
        {
            using var sha = SHA256.Create();
            var buffer = new byte[64 << 10];
            for (long left = ArchiveSize; left > 0;)
            {
                int count = Receive(() => from.Read(buffer, 0, (int)Math.Min(left, buffer.Length)));
                if (count == 0)
                {
                    throw new PatchException(
                        PatchProblem.Truncated, $"the patch set is cut short: {left} bytes are missing");
                }
                sha.TransformBlock(buffer, 0, count, null, 0);
                to.Write(buffer, 0, count);
                left -= count;
            }
            sha.TransformFinalBlock(buffer, 0, 0);
            if (Digest.ToHex(sha.Hash!) != ArchiveDigest || Receive(from.ReadByte) >= 0)
                throw new PatchException(
                    PatchProblem.Tampered, "the patch set's scripts are not those signed");
        }
    }
}
