using System;

namespace Fixtures
{
    public ref struct Cursor
    {
        public int offset;
    }

    /// <summary>Members that are hard or impossible to bind, beside ordinary ones.</summary>
    public unsafe class Awkward
    {
        public int plain = 1;
        public int* address;

        public Awkward() { }
        public Awkward(Cursor cursor) { }

        public Cursor Position => default;

        public int Plain() => 2;
        public int Step(int from, in int by = 2) => from + by;
        public int Count(ReadOnlySpan<char> text) => text.Length;
        public ref int Reference() => ref plain;
        public int Peek(int* pointer) => *pointer;
        public int Seek(Cursor cursor) => cursor.offset;
        public Cursor Open() => default;
        public string Write(Cursor cursor) => "cursor";
        public string Write(byte* bytes, int length) => "pointer";
        public string Write(string text) => "string";
    }
}
