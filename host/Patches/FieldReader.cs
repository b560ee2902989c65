using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Tidelock
{
    /// <summary>
    /// Reads the "name value" lines, in a fixed order, that a set's header and the installed state are
    /// made of. It takes no byte past the last line. One thread uses it.
    /// </summary>
    internal sealed class FieldReader
    {
        private readonly Stream stream;
        private readonly string subject;
        private readonly MemoryStream seen = new MemoryStream();

        /// <summary>Reads the first line, which names the format and its version.</summary>
        public FieldReader(Stream stream, string subject, string format, int newestVersion)
        {
            this.stream = stream;
            this.subject = subject;
            long version = Number(format);
            if (version == 0) throw Malformed(format);
            if (version > newestVersion)
            {
                throw new PatchException(PatchProblem.NewerFormat,
                    $"{subject} has format {version}; this release of Tidelock reads up to {newestVersion}");
            }
        }

        /// <summary>Every byte read so far.</summary>
        public byte[] Bytes => seen.ToArray();

        public static byte[] Format(params (string Name, object Value)[] fields) => Encoding.UTF8.GetBytes(
            string.Concat(
                fields.Select(field => FormattableString.Invariant($"{field.Name} {field.Value}\n"))));

        public string Text(string name)
        {
            foreach (char expected in name + " ")
            {
                if (Next() != expected) throw Malformed(name);
            }
            int start = (int)seen.Length;
            for (int next = Next(); next != '\n'; next = Next())
            {
                if (next < ' ' || seen.Length - start > PatchLimits.LineBytes) throw Malformed(name);
            }
            return Encoding.UTF8.GetString(seen.GetBuffer(), start, (int)seen.Length - start - 1);
        }

        public long Number(string name) =>
            long.TryParse(Text(name), NumberStyles.None, CultureInfo.InvariantCulture, out long number)
                && number < long.MaxValue
                ? number
                : throw Malformed(name);

        private int Next()
        {
            int next = stream.ReadByte();
            if (next < 0)
            {
                throw new PatchException(
                    PatchProblem.Truncated, $"{subject} is cut short: it ends after {seen.Length} bytes");
            }
            seen.WriteByte((byte)next);
            return next;
        }

        private PatchException Malformed(string name) => new PatchException(
            PatchProblem.Malformed, $"{subject} is not in Tidelock's format: it has no valid '{name}' line");
    }
}
