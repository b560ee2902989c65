using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tidelock
{
    /// <summary>
    /// The buffer for bytes on their way to the core. A host owns it, and it needs the gate.
    /// </summary>
    internal sealed unsafe class Scratch
    {
        private const int InitialSize = 4 * 1024;
        private const int KeptSize = 256 * 1024;
        private const int MaxBytesPerChar = 3;
        private const int ShortText = 32;

        private static readonly Encoding Strict = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private readonly Shared* shared;
        private readonly Encoding encoding;
        private readonly List<GCHandle> loans = new List<GCHandle>();
        private long capacity;

        public Scratch(Shared* shared, bool substitutes)
        {
            this.shared = shared;
            encoding = substitutes ? Encoding.UTF8 : Strict;
            Resize(InitialSize);
        }

        /// <summary>Makes room at the end, for <see cref="Commit"/> to claim.</summary>
        public byte* Reserve(int size)
        {
            long needed = shared->ScratchUsed + size;
            if (needed > capacity) Resize(Math.Max(needed, capacity * 2));
            else if (capacity > KeptSize && needed <= KeptSize) Resize(KeptSize);
            return shared->Scratch + shared->ScratchUsed;
        }

        public void Commit(Value* value, Tag tag, int size, long detail = 0)
        {
            value->Tag = tag;
            value->Count = size;
            value->As = shared->ScratchUsed;
            value->Detail = detail;

            // A struct may come next.
            shared->ScratchUsed += (size + 7L) & ~7L;
        }

        /// <summary>Lets the core copy a large array from where it is, until <see cref="EndLoans"/>.</summary>
        public void WriteArray(Value* value, byte[] bytes)
        {
            if (bytes.Length < InitialSize)
            {
                WriteBytes(value, bytes);
                return;
            }
            loans.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
            shared->Chores = 1;
            value->Tag = Tag.Bytes;
            value->Count = bytes.Length;
            value->As = (long)loans[loans.Count - 1].AddrOfPinnedObject();
            value->Detail = Shared.BytesAreLent;
        }

        /// <summary>Only while no frame is waiting to be read.</summary>
        public void EndLoans()
        {
            foreach (GCHandle loan in loans) loan.Free();
            loans.Clear();
        }

        public void WriteBytes(Value* value, ReadOnlySpan<byte> bytes)
        {
            bytes.CopyTo(new Span<byte>(Reserve(bytes.Length), bytes.Length));
            Commit(value, Tag.Bytes, bytes.Length);
        }

        /// <summary>
        /// Writes a few bytes in place of all else, which needs no memory and so cannot fail.
        /// </summary>
        public void WriteOnly(Value* value, ReadOnlySpan<byte> bytes)
        {
            AbandonFrame();
            bytes.CopyTo(new Span<byte>(shared->Scratch, InitialSize));
            Commit(value, Tag.Bytes, bytes.Length);
        }

        /// <summary>Writes text with no ticket.</summary>
        public void WriteText(Value* value, ReadOnlySpan<char> text)
        {
            // Mono 6.8 cannot bind a ReadOnlySpan's indexer or GetPinnableReference from .NET Standard.
            fixed (char* chars = &MemoryMarshal.GetReference(text))
            {
                bool isWritten = text.Length <= ShortText
                    && CopyAscii(chars, text.Length, Reserve(ShortText));
                Commit(value, Tag.Text, isWritten ? text.Length : Encode(chars, text.Length));
            }
        }

        /// <summary>Gives back the memory that a huge string needed.</summary>
        public void Trim() => Reserve(0);

        /// <summary>Gives up on a frame that is partly written, whose handles now have no proxy.</summary>
        public void AbandonFrame()
        {
            shared->ScratchUsed = 0;
            shared->Sweep = 1;
            shared->Chores = 1;
        }

        public void Free()
        {
            EndLoans();
            NativeHeap.Free(shared->Scratch);
        }

        // For a short string, starting an Encoding costs more than the copy.
        private static bool CopyAscii(char* chars, int length, byte* bytes)
        {
            for (int i = 0; i < length; i++)
            {
                char each = chars[i];
                if (each >= 0x80) return false;
                bytes[i] = (byte)each;
            }
            return true;
        }

        private static ArgumentException LoneSurrogate(char* chars, int length)
        {
            int index = 0;
            while (!char.IsSurrogate(chars[index])
                || (index + 1 < length && char.IsSurrogatePair(chars[index], chars[index + 1])))
                index += char.IsSurrogate(chars[index]) ? 2 : 1;
            return new ArgumentException(
                $"a string has the lone surrogate U+{(int)chars[index]:X4} at index {index}, which UTF-8 "
                + "cannot hold; LuaOptions.SubstituteInvalidText would send U+FFFD instead");
        }

        private int Encode(char* chars, int length)
        {
            try
            {
                int room = length <= InitialSize
                    ? length * MaxBytesPerChar
                    : encoding.GetByteCount(chars, length);
                return encoding.GetBytes(chars, length, Reserve(room), room);
            }
            catch (EncoderFallbackException)
            {
                AbandonFrame();
                throw LoneSurrogate(chars, length);
            }
        }

        private void Resize(long size)
        {
            size = (size + 7) & ~7L;
            try
            {
                shared->Scratch = (byte*)NativeHeap.Resize(shared->Scratch, size);
                capacity = size;
            }
            catch (OutOfMemoryException)
            {
                AbandonFrame();
                throw;
            }
        }
    }
}
