using System;

namespace Tidelock
{
    /// <summary>Reads and writes spans, which cannot have codecs as they cannot be type arguments.</summary>
    internal static unsafe class Spans
    {
        /// <summary>
        /// Looks straight at a Lua string, so it is for arguments only: Lua keeps those alive.
        /// </summary>
        public static ReadOnlySpan<byte> ViewBytes(Host host, Value* value) =>
            value->Tag is Tag.Bytes or Tag.Text ? Values.BytesOf(value) : ReadOnly<byte>(host, value);

        public static ReadOnlySpan<char> ReadChars(Host host, Value* value) =>
            value->Tag == Tag.Text ? host.Text.Read(value).AsSpan() : ReadOnly<char>(host, value);

        public static ReadOnlySpan<T> ReadOnly<T>(Host host, Value* value) => (T[]?)Values.Read(host, value);

        public static Span<T> Writable<T>(Host host, Value* value) => (T[]?)Values.Read(host, value);

        public static void WriteBytes(Host host, Value* value, ReadOnlySpan<byte> source) =>
            host.Scratch.WriteBytes(value, source);

        public static void WriteChars(Host host, Value* value, ReadOnlySpan<char> source) =>
            host.Scratch.WriteText(value, source);

        public static void WriteCopy<T>(Host host, Value* value, ReadOnlySpan<T> source) =>
            Values.WriteObject(host, value, source.ToArray());

        /// <summary>
        /// Gives a Lua function a copy to change, for <see cref="TakeBack"/> to bring home.
        /// </summary>
        public static T[] Lend<T>(Host host, Value* value, Span<T> source)
        {
            T[] copy = source.ToArray();
            Values.WriteObject(host, value, copy);
            return copy;
        }

        public static void TakeBack<T>(T[] copy, Span<T> source) => copy.CopyTo(source);
    }
}
