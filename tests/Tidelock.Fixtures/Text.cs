using System;
using System.Collections;
using System.Globalization;
using System.Linq;

namespace Fixtures
{
    /// <summary>
    /// Shows a value as C# sees it, so that two opposite conversion faults cannot cancel out.
    /// </summary>
    public static class Text
    {
        public static string Of(object value) => value switch
        {
            null => "null",
            string text => $"\"{text}\"",
            char letter => $"U+{(int)letter:X4}",
            byte[] bytes => $"<{BitConverter.ToString(bytes)}>",
            Type type => type.Name,
            IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
            IDictionary map => "{" + string.Join(", ", Entries(map)) + "}",
            IList items => "[" + string.Join(", ", items.Cast<object>().Select(Of)) + "]",
            _ => value.ToString(),
        };

        public static string TypeOf(object value) => value?.GetType().Name ?? "null";

        public static string CodeUnits(string text) =>
            string.Join(" ", text.Select(unit => ((int)unit).ToString("X4")));

        static IOrderedEnumerable<string> Entries(IDictionary map) =>
            map.Keys.Cast<object>()
                .Select(key => $"{Of(key)}: {Of(map[key])}")
                .OrderBy(entry => entry, StringComparer.Ordinal);
    }
}
