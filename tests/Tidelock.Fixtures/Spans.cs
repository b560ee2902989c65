using System;

namespace Fixtures
{
    public static class Spans
    {
        public static string Read(ReadOnlySpan<int> values) => Text.Of(values.ToArray());
        public static string Points(ReadOnlySpan<Vec3> points) => Text.Of(points.ToArray());
        public static string Words(ReadOnlySpan<string> words) => Text.Of(words.ToArray());
        public static string Chars(ReadOnlySpan<char> text) => Text.CodeUnits(text.ToString());
        public static string Bytes(ReadOnlySpan<byte> bytes) => Text.Of(bytes.ToArray());

        public static int Fill(Span<int> values, int value)
        {
            values.Fill(value);
            return values.Length;
        }
    }
}
