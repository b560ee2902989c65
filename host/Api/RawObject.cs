namespace Tidelock
{
    /// <summary>
    /// Carries a value through Lua unconverted. Where C# wants an <c>object</c>, it gets the target.
    /// </summary>
    public interface RawObject
    {
        /// <summary>The value.</summary>
        object? Target { get; }
    }
}

// xLua's way to choose the type that an `object` parameter receives. `tidelock.box` is the cheaper one.
namespace Tidelock.Cast
{
    /// <summary>Carries any value. Immutable.</summary>
    public class Any<T> : RawObject
    {
        /// <summary>Wraps a value.</summary>
        public Any(T i) => Target = i;

        /// <inheritdoc/>
        public object? Target { get; }
    }

    /// <summary>Carries a value as <see cref="byte"/>.</summary>
    public sealed class Byte : Any<byte>
    {
        /// <summary>Wraps a value.</summary>
        public Byte(byte i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="sbyte"/>.</summary>
    public sealed class SByte : Any<sbyte>
    {
        /// <summary>Wraps a value.</summary>
        public SByte(sbyte i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="char"/>.</summary>
    public sealed class Char : Any<char>
    {
        /// <summary>Wraps a value.</summary>
        public Char(char i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="short"/>.</summary>
    public sealed class Int16 : Any<short>
    {
        /// <summary>Wraps a value.</summary>
        public Int16(short i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="ushort"/>.</summary>
    public sealed class UInt16 : Any<ushort>
    {
        /// <summary>Wraps a value.</summary>
        public UInt16(ushort i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="int"/>.</summary>
    public sealed class Int32 : Any<int>
    {
        /// <summary>Wraps a value.</summary>
        public Int32(int i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="uint"/>.</summary>
    public sealed class UInt32 : Any<uint>
    {
        /// <summary>Wraps a value.</summary>
        public UInt32(uint i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="long"/>.</summary>
    public sealed class Int64 : Any<long>
    {
        /// <summary>Wraps a value.</summary>
        public Int64(long i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="ulong"/>.</summary>
    public sealed class UInt64 : Any<ulong>
    {
        /// <summary>Wraps a value.</summary>
        public UInt64(ulong i) : base(i) { }
    }

    /// <summary>Carries a value as <see cref="float"/>.</summary>
    public sealed class Float : Any<float>
    {
        /// <summary>Wraps a value.</summary>
        public Float(float i) : base(i) { }
    }
}
