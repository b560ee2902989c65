using System;
using System.Linq;
using System.Text;

namespace Tidelock
{
    /// <summary>The rules for a script's path inside a set, such as "ui/shop.lua".</summary>
    internal static class ScriptPath
    {
        // Unity imports only the last two as text assets.
        private static readonly string[] Endings = { ".lua", ".lua.txt", ".lua.bytes" };

        /// <summary>The name that <c>require</c> knows a file by, or null if it is not a script.</summary>
        public static string? ModuleOf(string path) =>
            Array.Find(Endings, each => path.EndsWith(each, StringComparison.OrdinalIgnoreCase)) is { } ending
                ? path.Substring(0, path.Length - ending.Length).Replace('/', '.')
                : null;

        /// <summary>Whether text can stand on a line of a header, a state or a listing.</summary>
        public static bool IsName(string? text) => !string.IsNullOrEmpty(text) && !text.Any(c => c < ' ')
            && Encoding.UTF8.GetByteCount(text) <= PatchLimits.NameBytes;

        // Tidelock never unpacks a set to disk, but other tools do.
        public static void Check(string path)
        {
            string? problem =
                !IsName(path) ? $"has a control character, or is over {PatchLimits.NameBytes} bytes"
                : path.IndexOfAny(new[] { '\\', ':' }) >= 0 ? "has a backslash or a colon"
                : path.Split('/').Any(part => part is "" or "." or "..") ? "does not stay inside its folder"
                : ModuleOf(path) == null ? "is not that of a script"
                : null;
            if (problem != null)
                throw new PatchException(PatchProblem.Malformed, $"the path '{path}' {problem}");
        }
    }
}
