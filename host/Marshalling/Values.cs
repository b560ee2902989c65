using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// Reads and writes a <see cref="Value"/>, for codecs and emitted code alike. Needs the gate.
    /// </summary>
    internal static unsafe class Values
    {
        private static readonly object True = true;
        private static readonly object False = false;

        /// <summary>Reads a value of any tag.</summary>
        public static object? Read(Host host, Value* value)
        {
            switch (value->Tag)
            {
                case Tag.Object:
                    // Lua's box is private, so C# gets a copy.
                    return host.Objects.GetUnshared(value->Count);
                case Tag.Boolean: return value->As != 0 ? True : False;
                case Tag.Integer: return value->As;
                case Tag.Number: return *(double*)&value->As;
                case Tag.Text: return host.Text.Read(value);
                case Tag.Bytes: return Platform.CopyOf(BytesOf(value));
                case Tag.ByteBuffer: return host.Front!.WrapBytes(BytesOf(value).ToArray());
                case Tag.Scalar: return TypeOf(value).Codec.ReadBoxed(host, &value->As);
                case Tag.Struct: return TypeOf(value).Codec.ReadBoxed(host, (long*)value->As);
                case Tag.Reference:
                    if (value->As != 0) *(int*)value->As = 0;
                    return LuaBase.Wrap(host, value->Count, (Kind)value->Detail);
                case Tag.Elements:
                    return TypeOf(value).CollectionCodec.Build(host, (long*)value->As, value->Count);
                case Tag.Type: return TypeOf(value).Type;
                default: return null;
            }
        }

        /// <summary>Reads a value whose static type is object.</summary>
        public static object? ReadAny(Host host, Value* value)
        {
            if (value->Tag != Tag.Object) return Read(host, value);
            object? found = host.Objects.GetUnshared(value->Count);
            return found is RawObject raw ? raw.Target : found;
        }

        /// <summary>Reads a value that is most likely a handle, and does not copy a box.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static object? ReadObject(Host host, Value* value) =>
            value->Tag == Tag.Object ? host.Objects.Entries[value->Count].Target : Read(host, value);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static string? ReadString(Host host, Value* value) =>
            value->Tag == Tag.Text ? host.Text.Read(value) : (string?)Read(host, value);

        /// <summary>The bytes of text that the core sent.</summary>
        public static ReadOnlySpan<byte> BytesOf(Value* value) =>
            new ReadOnlySpan<byte>((void*)value->As, value->Count);

        /// <summary>Writes a value whose static type is object.</summary>
        public static void Write(Host host, Value* value, object? source)
        {
            if (source != null && (object)source.GetType() == typeof(byte[]))
                WriteBytes(host, value, (byte[])source);
            else WriteOpen(host, value, source);
        }

        /// <summary>Writes a value of any other type that <see cref="HostType.IsOpen"/>.</summary>
        public static void WriteOpen(Host host, Value* value, object? source)
        {
            if (source == null)
            {
                value->Tag = Tag.Nil;
                return;
            }
            HostType type = TypeRegistry.OfInstance(source);
            switch (type.Kind)
            {
                case <= Kind.Double:
                    type.Codec.WriteBoxed(host, &value->As, source);
                    value->Tag = type.Kind == Kind.Bool
                        ? Tag.Boolean
                        : type.Kind <= Kind.Char ? Tag.Integer : Tag.Number;
                    break;
                case Kind.Enum:
                    type.Inner!.Codec.WriteBoxed(host, &value->As, source);
                    value->Tag = Tag.Scalar;
                    value->Detail = type.Id;
                    break;
                case Kind.Decimal or Kind.Struct:
                    type.Codec.WriteBoxed(host, (long*)host.Scratch.Reserve(type.Size), source);
                    host.Scratch.Commit(value, Tag.Struct, type.Size, type.Id);
                    break;
                case Kind.String:
                    host.Text.Write(value, (string)source);
                    break;
                case Kind.Boxed:
                    WriteBox(host, value, RuntimeHelpers.GetObjectValue(source), type.Id);
                    break;
                default:
                    if ((source as LuaBase ?? (source as TableBridge)?.Target) is LuaBase held)
                        WriteReference(host, value, held);
                    else WriteObject(host, value, source);
                    break;
            }
        }

        /// <summary>Writes null or a handle.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void WriteObject(Host host, Value* value, object? source)
        {
            if (source == null || (host.Front != null && host.Front.IsNull(source)))
            {
                value->Tag = Tag.Nil;
                return;
            }
            value->Count = host.Objects.HandleOf(source);
            value->Tag = Tag.Object;
        }

        /// <summary>Writes the result of a constructor, whose type is not open.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void WriteNew(Host host, Value* value, object made, int type)
        {
            value->Count = host.Objects.HandleOfNew(made, type);
            value->Tag = Tag.Object;
        }

        /// <summary>Writes any object that the host has just made.</summary>
        public static void WriteMade(Host host, Value* value, object made) =>
            WriteNew(host, value, made, TypeRegistry.OfInstance(made).Id);

        /// <summary>Writes a box that nothing else refers to.</summary>
        public static void WriteBox(Host host, Value* value, object box, int type)
        {
            if (host.Front != null && box is IByteString text)
            {
                host.Scratch.WriteBytes(value, text.Bytes);
                return;
            }
            value->Count = host.Objects.AddBox(box, type);
            value->Tag = Tag.Object;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void WriteString(Host host, Value* value, string? source)
        {
            if (source == null) value->Tag = Tag.Nil;
            else host.Text.Write(value, source);
        }

        public static void WriteBytes(Host host, Value* value, byte[]? source)
        {
            if (source == null || host.Front != null) WriteObject(host, value, source);
            else host.Scratch.WriteArray(value, source);
        }

        /// <summary>Writes the Lua value that a wrapper holds.</summary>
        public static void WriteReference(Host host, Value* value, LuaBase source)
        {
            int reference = source.Reference;
            if (source.Host == host && reference != 0)
            {
                value->Tag = Tag.Reference;
                value->Count = reference;
                return;
            }
            host.Scratch.AbandonFrame();
            throw reference == 0
                ? source.Disposed()
                : new ArgumentException(
                    "this Lua value belongs to another LuaEnv, and only that one can use it");
        }

        private static HostType TypeOf(Value* value) => TypeRegistry.Get((int)value->Detail);
    }
}
