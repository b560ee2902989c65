using System;
using System.IO;

namespace Tidelock.ToLua
{
    /// <summary>Bytes that are a string in Lua. A plain <c>byte[]</c> is an array there.</summary>
    public readonly struct LuaByteBuffer : IByteString
    {
        /// <summary>All of the array.</summary>
        public LuaByteBuffer(byte[] buf) : this(buf, buf?.Length ?? 0)
        {
        }

        /// <summary>The start of the array.</summary>
        public LuaByteBuffer(byte[] buf, int len)
        {
            if (len < 0 || len > (buf?.Length ?? 0)) throw new ArgumentOutOfRangeException(nameof(len));
            buffer = buf!;
            Length = len;
        }

        /// <summary>What the stream holds now.</summary>
        public LuaByteBuffer(MemoryStream stream) : this(stream.ToArray())
        {
        }

        /// <summary>The array, which is not copied.</summary>
        public byte[] buffer { get; }

        /// <summary>How many of its bytes count.</summary>
        public int Length { get; }

        ReadOnlySpan<byte> IByteString.Bytes => buffer.AsSpan(0, Length);

        /// <summary>All of the array.</summary>
        public static implicit operator LuaByteBuffer(byte[] buf) => new LuaByteBuffer(buf);

        /// <summary>What the stream holds now.</summary>
        public static implicit operator LuaByteBuffer(MemoryStream stream) => new LuaByteBuffer(stream);
    }
}
