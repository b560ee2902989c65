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

        public void Write(Value* value, string text)
        {
            int last = text.Length - 1;
            if ((uint)last >= Shared.MaxCachedText)
            {
                WriteBytes(value, text);
                return;
            }

            // Names tend to differ at the end.
            int hash = (last * 31 + text[0]) * 31 + text[last >> 1];
            hash = (hash * 31 + text[last > 0 ? last - 1 : 0]) * 31 + text[last];
            int set = (int)((uint)hash * 0x9E3779B9 >> 22) & (EntryMask - 1);
            Entry[] entries = sent;
            int index = (object?)entries[set].Text == text ? set
                : (object?)entries[set + 1].Text == text ? set + 1
                : FindOrAdd(set, text);
            if (index < 0)
            {
                WriteBytes(value, text);
                return;
            }

            long ticket = entries[index].Ticket;
            if (heldByCore[index] != ticket)
            {
                WriteBytes(value, text);
                if (value->Count <= Shared.MaxCachedText) value->Detail = ticket;
                return;
            }
            value->Tag = Tag.Text;
            value->Count = -1;
            value->Detail = ticket;
        }

        // Most new strings never come again, so only one in eight may push another out. -1 for the rest.
        private int FindOrAdd(int set, string text)
        {
            if (sent[set].Text == text) return set;
            if (sent[set + 1].Text == text) return set + 1;

            int older = sent[set].Ticket <= sent[set + 1].Ticket ? set : set + 1;
            draw = draw * 1664525 + 1013904223;
            if (sent[older].Text != null && draw >> 29 != 0) return -1;

            sent[older] = new Entry { Text = text, Ticket = ++ticketsIssued * Shared.TextCacheSize + older };
            return older;
        }

        // Out of line, so that a hit sets up no span.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void WriteBytes(Value* value, string text) => scratch.WriteText(value, text.AsSpan());

        private string Decode(Value* value)
        {
            long ticket = value->Detail;
            if (ticket == Shared.TextIsAscii) return Platform.AsciiText((byte*)value->As, value->Count);

            string text = value->Count == 0 ? "" : Encoding.UTF8.GetString((byte*)value->As, value->Count);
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
