// The source generator compiles this file too.
using System;
using System.Text;

namespace Tidelock.Generated
{
    /// <summary>
    /// Joins what the compiler saw to what reflection finds. A key is a 56-bit hash in four characters: a
    /// string literal is the smallest constant table that C# has. It covers all that decides a frame's
    /// layout, so code that was generated for another layout is never run.
    /// </summary>
    internal static class Keys
    {
        public const int Length = 4;

        /// <summary>
        /// Before a static field's name, it is the text of the thunk that gives its address.
        /// </summary>
        public const string AddressOf = "&";

        private const int BitsPerChar = 14;

        // A run of characters with no surrogate among them, since IL2CPP stores literals as UTF-8.
        private const int FirstChar = 0x4E00;

        /// <summary>FNV-1a.</summary>
        public static string Of(string text)
        {
            ulong hash = 0xCBF29CE484222325;
            foreach (char unit in text) hash = unchecked((hash ^ unit) * 0x100000001B3);
            hash ^= hash >> 32;

            var key = new char[Length];
            for (int i = 0; i < Length; i++, hash >>= BitsPerChar)
                key[i] = (char)(FirstChar + (int)(hash & ((1 << BitsPerChar) - 1)));
            return new string(key);
        }

        /// <summary>The place of a key in a run of them, or -1.</summary>
        public static int Find(string keys, string key)
        {
            for (int i = 0; i < keys.Length; i += Length)
            {
                if (keys[i] == key[0] && string.CompareOrdinal(keys, i, key, 0, Length) == 0)
                    return i / Length;
            }
            return -1;
        }
    }

    /// <summary>
    /// Builds the key of a member. Types are named as <see cref="Type.ToString"/> names them.
    /// </summary>
    internal sealed class MemberKey
    {
        private readonly StringBuilder text = new StringBuilder();

        public MemberKey(string name, bool isField, bool isStatic, bool isOfPlainStruct) =>
            text.Append(name).Append(Bits(isField, isStatic, isOfPlainStruct));

        public void AddTypeArgument(string type) => text.Append('<').Append(type);

        /// <summary>Adds the result, and then each parameter.</summary>
        public void AddValue(string type, bool isPlainStruct, bool isInput, bool isOutput, bool isOptional) =>
            text.Append(isPlainStruct ? '=' : ' ').Append(type).Append(Bits(isInput, isOutput, isOptional));

        public override string ToString() => Keys.Of(text.ToString());

        private static char Bits(bool a, bool b, bool c) =>
            (char)('0' + (a ? 1 : 0) + (b ? 2 : 0) + (c ? 4 : 0));
    }
}
