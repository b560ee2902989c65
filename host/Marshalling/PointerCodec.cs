using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>A pointer cannot be a type argument, so it has only a boxed form: its address.</summary>
    internal sealed unsafe class PointerCodec : Codec
    {
        public override object? ReadBoxed(Host host, long* slots) => *(IntPtr*)slots;

        // Reflection gives a pointer as a Pointer.
        public override void WriteBoxed(Host host, long* slots, object value) =>
            *(IntPtr*)slots = value is IntPtr address ? address : (IntPtr)Pointer.Unbox(value);
    }
}
