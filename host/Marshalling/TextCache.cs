using System;
using System.Runtime.CompilerServices;
using System.Text;

namespace Tidelock
{
    /// <summary>
    /// The host's half of "Repeated strings" in tidelock.h. A host owns it, and it needs the gate.
    /// </summary>
    internal sealed unsafe class TextCache
    {
        private const int EntryMask = Shared.TextCacheSize - 1;

        private readonly Entry[] received = new Entry[Shared.TextCacheSize];

        // In sets of two, so that two hot strings with one hash do not evict each other.
        private readonly Entry[] sent = new Entry[Shared.TextCacheSize];
        private readonly long* heldByCore;
        private readonly Scratch scratch;
        private long ticketsIssued;
        private uint draw;

        public TextCache(Shared* shared, Scratch scratch)
        {
            this.scratch = scratch;
            heldByCore = shared->TextTickets;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public string Read(Value* value)
        {
            long ticket = value->Detail;
            ref Entry entry = ref received[(int)ticket & EntryMask];
            return entry.Ticket == ticket && ticket != 0 ? entry.Text! : Decode(value);
        }

        /// <summary>The entry where both sides hold this very string, or -1.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int FindHeld(string text)
        {
            int index = SetOf(text);
            Entry[] entries = sent;
            if ((object?)entries[index].Text != text && (object?)entries[++index].Text != text) return -1;
            return heldByCore[index] == entries[index].Ticket ? index : -1;
        }

        public void Write(Value* value, string text)
        {
            int index = FindHeld(text);
            if (index >= 0) WriteHeld(value, index);
            else WriteNew(value, text);
        }

        // By two characters each from the start, middle and end. A string ends with a NUL, so even an
        // empty one has a character to read.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static int SetOf(string text)
        {
            int length = text.Length;
            fixed (char* chars = text)
            {
                uint hash = length < 2
                    ? *chars
                    : *(uint*)chars + 31 * *(uint*)(chars + (length >> 1))
                        + 961 * *(uint*)(chars + length - 2);
                return (int)((hash + (uint)length) * 0x9E3779B9 >> 22) & (EntryMask - 1);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void WriteHeld(Value* value, int index)
        {
            value->Tag = Tag.Text;
            value->Count = -1;
            value->Detail = heldByCore[index];
        }

        // Out of line, so that a hit sets up no span.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void WriteNew(Value* value, string text)
        {
            int index = text.Length <= Shared.MaxCachedText ? FindOrAdd(SetOf(text), text) : -1;
            if (index >= 0 && heldByCore[index] == sent[index].Ticket)
            {
                WriteHeld(value, index);
                return;
            }
            scratch.WriteText(value, text.AsSpan());
            if (index >= 0 && value->Count <= Shared.MaxCachedText) value->Detail = sent[index].Ticket;
        }

        // Most new strings never come again, so only one in sixteen may push another out. -1 for the rest.
        private int FindOrAdd(int set, string text)
        {
            if (sent[set].Text == text) return set;
            if (sent[set + 1].Text == text) return set + 1;

            int older = sent[set].Ticket <= sent[set + 1].Ticket ? set : set + 1;
            draw = draw * 1664525 + 1013904223;
            if (sent[older].Text != null && draw >> 28 != 0) return -1;

            sent[older] = new Entry { Text = text, Ticket = ++ticketsIssued * Shared.TextCacheSize + older };
            return older;
        }

        // GetString would go through the bytes twice, first to count.
        private static string FromUtf8(byte* bytes, int count)
        {
            if (count > Shared.MaxCachedText) return Encoding.UTF8.GetString(bytes, count);
            char* chars = stackalloc char[Shared.MaxCachedText];
            return new string(chars, 0, Encoding.UTF8.GetChars(bytes, count, chars, Shared.MaxCachedText));
        }

        private string Decode(Value* value)
        {
            long ticket = value->Detail;
            if (ticket == Shared.TextIsAscii) return Platform.AsciiText((byte*)value->As, value->Count);

            string text = FromUtf8((byte*)value->As, value->Count);
            if (ticket != 0) received[(int)ticket & EntryMask] = new Entry { Text = text, Ticket = ticket };
            return text;
        }

        private struct Entry
        {
            public string? Text;
            public long Ticket;
        }
    }
}
