using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tidelock.Woven
{
    /// <summary>Room for a small frame, which is cheaper than localloc.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [StructLayout(LayoutKind.Sequential, Size = WovenNames.FixedSlots * Frame.SlotSize)]
    public struct HotfixFrame
    {
        internal long First;
    }

    // How woven code fills and reads a frame. Each helper moves `next` past its value.
    public sealed unsafe partial class HotfixCall
    {
        /// <summary>Brings home what a patch wrote to a span that was lent.</summary>
        public static void TakeBack<T>(T[] copy, Span<T> source) => Spans.TakeBack(copy, source);

        /// <summary>
        /// Reads the generator that a patch may give in place of <paramref name="result"/>.
        /// </summary>
        public static TResult OrGenerator<TResult, T>(TResult result, HotfixCall call, ref long* next) =>
            call.Read<LuaTable?>(ref next) is LuaTable table
                ? (TResult)(object)new HotfixIterator<T>(table)
                : result;

        /// <summary>Writes an integer, bool or char that has been widened.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void WriteInteger(ref long* next, long value) => *next++ = value;

        /// <summary>Writes a float or double.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void WriteNumber(ref long* next, double value) => *(double*)next++ = value;

        /// <summary>Writes the `this` of a class.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void WriteSelf(ref long* next, object self) => Values.WriteObject(host, Take(ref next), self);

        /// <summary>Writes any value that is not a span.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Write<T>(ref long* next, T value)
        {
            long* place = next;
            next = Codec<T>.Instance.Append(host, place, value);
            if (exactFunction != null && !Codec<T>.Instance.Type.Type.IsValueType)
                arguments!.Note(place, value);
        }

        /// <summary>Writes a read-only span of bytes.</summary>
        public void WriteBytes(ref long* next, ReadOnlySpan<byte> value) =>
            Spans.WriteBytes(host, Take(ref next), value);

        /// <summary>Writes a read-only span of chars.</summary>
        public void WriteChars(ref long* next, ReadOnlySpan<char> value) =>
            Spans.WriteChars(host, Take(ref next), value);

        /// <summary>Writes any other read-only span.</summary>
        public void WriteCopy<T>(ref long* next, ReadOnlySpan<T> value) =>
            Spans.WriteCopy(host, Take(ref next), value);

        /// <summary>Writes a span, and gives what to pass to <see cref="TakeBack"/>.</summary>
        public T[] Lend<T>(ref long* next, Span<T> value) => Spans.Lend(host, Take(ref next), value);

        /// <summary>Reads an integer, bool or char, still widened.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long ReadInteger(ref long* next) => *next++;

        /// <summary>Reads a float or double.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double ReadNumber(ref long* next) => *(double*)next++;

        /// <summary>Reads any value that is not a span.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T Read<T>(ref long* next)
        {
            Codec<T> codec = Codec<T>.Instance;
            T value = codec.Read(host, next);
            next += codec.Type.Slots;
            return results != null && ExactResults.MayChange(codec.Type) ? results.Find(value) : value;
        }

        /// <summary>Reads a read-only span of chars.</summary>
        public ReadOnlySpan<char> ReadChars(ref long* next) => Spans.ReadChars(host, Take(ref next));

        /// <summary>Reads any other read-only span.</summary>
        public ReadOnlySpan<T> ReadCopy<T>(ref long* next) => Spans.ReadOnly<T>(host, Take(ref next));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static Value* Take(ref long* next)
        {
            var value = (Value*)next;
            next += Frame.ValueSlots;
            return value;
        }
    }
}
