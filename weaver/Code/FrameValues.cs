using System.Collections.Generic;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Picks the helper that moves a value to or from a frame. Any but a span could take the generic one;
    /// numbers have quicker ones. The call and the place in the frame are already on the stack.
    /// </summary>
    internal static class FrameValues
    {
        private static readonly Dictionary<MetadataType, (OpCode In, OpCode Out, string Name)> Numbers = new()
        {
            [MetadataType.Boolean] = (OpCodes.Conv_U8, OpCodes.Conv_U1, "Integer"),
            [MetadataType.Int32] = (OpCodes.Conv_I8, OpCodes.Conv_I4, "Integer"),
            [MetadataType.UInt32] = (OpCodes.Conv_U8, OpCodes.Conv_U4, "Integer"),
            [MetadataType.Int64] = (OpCodes.Conv_I8, OpCodes.Conv_I8, "Integer"),
            [MetadataType.Single] = (OpCodes.Conv_R8, OpCodes.Conv_R4, "Number"),
            [MetadataType.Double] = (OpCodes.Conv_R8, OpCodes.Conv_R8, "Number"),
        };

        /// <summary>Writes the value on top, which is not a writable span.</summary>
        public static void Write(ILProcessor il, HostMembers host, TypeReference type)
        {
            if (Numbers.TryGetValue(type.MetadataType, out var number))
            {
                il.Emit(number.In);
                il.Emit(OpCodes.Call, host.Call("Write" + number.Name));
                return;
            }
            il.Emit(OpCodes.Call, ElementOf(type) switch
            {
                null => host.Call("Write", type),
                { MetadataType: MetadataType.Byte } => host.Call("WriteBytes"),
                { MetadataType: MetadataType.Char } => host.Call("WriteChars"),
                var element => host.Call("WriteCopy", element),
            });
        }

        public static void Read(ILProcessor il, HostMembers host, TypeReference type)
        {
            if (Numbers.TryGetValue(type.MetadataType, out var number))
            {
                il.Emit(OpCodes.Call, host.Call("Read" + number.Name));
                il.Emit(number.Out);
                return;
            }
            il.Emit(OpCodes.Call, ElementOf(type) switch
            {
                null => host.Call("Read", type),
                { MetadataType: MetadataType.Char } => host.Call("ReadChars"),
                var element => host.Call("ReadCopy", element),
            });
        }

        private static TypeReference? ElementOf(TypeReference type) =>
            type.IsReadOnlySpan() ? type.FirstArgument() : null;
    }
}
