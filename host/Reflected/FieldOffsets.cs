using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>
    /// Finds a field in a plain struct by setting it in an empty one and looking for the bytes. That needs no
    /// generated code, and serves read-only and private fields, whose address safe C# cannot take.
    /// </summary>
    internal static unsafe class FieldOffsets
    {
        /// <summary>-1 if it cannot tell, and then the core uses the field's accessors.</summary>
        public static int Measure(FieldInfo field)
        {
            HostType owner = TypeRegistry.Of(field.DeclaringType!), type = TypeRegistry.Of(field.FieldType);
            if (!type.IsStorable || type.Kind is not (<= Kind.Decimal or Kind.Enum or Kind.Struct)) return -1;

            // Codecs of plain values use no host.
            fixed (long* slots = new long[owner.Slots])
            {
                var bytes = new Span<byte>(slots, owner.Slots * Frame.SlotSize);
                object sample = owner.Codec.ReadBoxed(null!, slots)!;

                // No byte of this value is 0, and it is valid for any type, bool included.
                bytes.Fill(1);
                object marker = type.Kind == Kind.Float
                    ? *(float*)slots
                    : type.Codec.ReadBoxed(null!, slots)!;
                if (!StartsMarked(type, marker, slots)) return -1;

                field.SetValue(sample, marker);
                bytes.Clear();
                owner.Codec.WriteBoxed(null!, slots, sample);
                return bytes.IndexOf((byte)1);
            }
        }

        // A struct may start with padding, which a copy need not keep.
        private static bool StartsMarked(HostType type, object marker, long* slots)
        {
            if (type.Kind != Kind.Struct) return true;
            *slots = 0;
            type.Codec.WriteBoxed(null!, slots, marker);
            return *(byte*)slots == 1;
        }
    }
}
