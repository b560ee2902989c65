using System;

namespace Tidelock
{
    /// <summary>A struct that reaches Lua as a string, where a <c>byte[]</c> does not.</summary>
    internal interface IByteString
    {
        ReadOnlySpan<byte> Bytes { get; }
    }

    internal readonly struct ByteString : IByteString
    {
        private readonly byte[] bytes;

        public ByteString(byte[] bytes) => this.bytes = bytes;

        public ReadOnlySpan<byte> Bytes => bytes;
    }
}
