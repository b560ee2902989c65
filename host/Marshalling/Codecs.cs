// A codec for each way in which a value lies in a frame. FrameEmitter writes the same layouts in IL.
namespace Tidelock
{
    /// <summary>Integers, bool, char and enums.</summary>
    internal sealed unsafe class IntegerCodec<T> : PlainCodec<T> where T : unmanaged
    {
        private readonly bool isSigned;

        public IntegerCodec() => isSigned = Type.IsSigned;

        public override void Write(Host host, long* slots, T value)
        {
            if (sizeof(T) == 4) *slots = isSigned ? *(int*)&value : (long)*(uint*)&value;
            else if (sizeof(T) == 2) *slots = isSigned ? *(short*)&value : (long)*(ushort*)&value;
            else if (sizeof(T) == 1) *slots = isSigned ? *(sbyte*)&value : (long)*(byte*)&value;
            else *(T*)slots = value;
        }
    }

    internal sealed unsafe class FloatCodec : Codec<float>
    {
        public override float Read(Host host, long* slots) => (float)*(double*)slots;

        public override void Write(Host host, long* slots, float value) => *(double*)slots = value;
    }

    /// <summary>Whatever lies in a frame as its own bytes.</summary>
    internal unsafe class PlainCodec<T> : Codec<T> where T : unmanaged
    {
        public sealed override T Read(Host host, long* slots) => *(T*)slots;

        public sealed override void ReadRun(Host host, long* slots, int stride, T[] items, int count)
        {
            for (int i = 0; i < count; i++, slots += stride) items[i] = *(T*)slots;
        }

        public override void Write(Host host, long* slots, T value) => *(T*)slots = value;
    }

    internal sealed unsafe class BoxedCodec<T> : Codec<T> where T : struct
    {
        public override T Read(Host host, long* slots) => (T)Values.ReadObject(host, (Value*)slots)!;

        public override void Write(Host host, long* slots, T value) =>
            Values.WriteBox(host, (Value*)slots, value, Type.Id);
    }

    internal sealed unsafe class NullableCodec<T> : Codec<T?> where T : struct
    {
        private readonly Codec<T> inner = Codec<T>.Instance;

        public override T? Read(Host host, long* slots) =>
            *slots != 0 ? inner.Read(host, slots + 1) : default(T?);

        public override void Write(Host host, long* slots, T? value)
        {
            *slots = value.HasValue ? 1 : 0;
            if (value.HasValue) inner.Write(host, slots + 1, value.GetValueOrDefault());
        }
    }

    internal sealed unsafe class StringCodec : Codec<string?>
    {
        public override string? Read(Host host, long* slots) => Values.ReadString(host, (Value*)slots);

        // Not generic, so a store needs no check of the array's type.
        public override void ReadRun(Host host, long* slots, int stride, string?[] items, int count)
        {
            for (int i = 0; i < count; i++, slots += stride)
                items[i] = Values.ReadString(host, (Value*)slots);
        }

        public override void Write(Host host, long* slots, string? value) =>
            Values.WriteString(host, (Value*)slots, value);
    }

    internal sealed unsafe class BytesCodec : Codec<byte[]?>
    {
        public override byte[]? Read(Host host, long* slots) =>
            Platform.As<byte[]>(Values.Read(host, (Value*)slots));

        public override void Write(Host host, long* slots, byte[]? value) =>
            Values.WriteBytes(host, (Value*)slots, value);
    }

    internal sealed unsafe class ReferenceCodec<T> : Codec<T?> where T : class
    {
        public override T? Read(Host host, long* slots) => Platform.As<T>(Type.Kind == Kind.Object
            ? Values.ReadAny(host, (Value*)slots)
            : Values.Read(host, (Value*)slots));

        public override void Write(Host host, long* slots, T? value)
        {
            if (value is LuaBase held) Values.WriteReference(host, (Value*)slots, held);
            else if (Type.Kind == Kind.Object) Values.Write(host, (Value*)slots, value);
            else if (Type.IsOpen) Values.WriteOpen(host, (Value*)slots, value);
            else Values.WriteObject(host, (Value*)slots, value);
        }
    }
}
