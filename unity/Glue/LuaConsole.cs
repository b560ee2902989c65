using System.Text.RegularExpressions;
using UnityEngine;

namespace Tidelock
{
    /// <summary>Writes to Unity's console, where each position in a script can be clicked.</summary>
    public static class LuaConsole
    {
        private static readonly Regex Position =
            new Regex(@"((?:Assets|Packages)/[^:""<>\r\n]+\.lua(?:\.txt|\.bytes)?):(\d+)");

        private static readonly Regex TagStart = new Regex("<(?=[/A-Za-z])");

        /// <param name="line">What a script printed.</param>
        /// <param name="trace">Where it was, or null.</param>
        public static void Print(string line, string? trace) => Debug.Log(Format(line + trace));

        /// <param name="error">A script's error.</param>
        /// <param name="context">What a click selects, or null.</param>
        public static void Report(LuaException error, Object? context)
        {
            // A player's crash reporter wants the exception itself.
            if (Application.isEditor) Debug.LogError(Format(error.Message), context);
            else Debug.LogException(error, context);
        }

        // The console has no escapes, so a space of no width keeps a script's own text from being a tag.
        private static string Format(string text) => Application.isEditor
            ? Position.Replace(TagStart.Replace(text, "<\u200B"), "<a href=\"$1\" line=\"$2\">$1:$2</a>")
            : text;
    }
}
