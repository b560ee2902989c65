using System;
using System.Reflection.Emit;

namespace Tidelock
{
    /// <summary>
    /// Emits reads and writes of a frame, in the layouts of the codecs. It serves one method, on one thread.
    /// What is common is spelled out in IL, since Mono inlines little.
    /// </summary>
    internal sealed class FrameEmitter
    {
        private readonly ILGenerator il;
        private readonly Action loadHost;
        private readonly Action loadFrame;

        public FrameEmitter(ILGenerator il, Action loadHost, Action loadFrame)
        {
            this.il = il;
            this.loadHost = loadHost;
            this.loadFrame = loadFrame;
        }

        /// <summary>Pushes the address of a slot, or of a byte in it.</summary>
        public void Address(int slot, int offset = 0)
        {
            loadFrame();
            if (slot == 0 && offset == 0) return;
            il.Emit(OpCodes.Ldc_I4, slot * Frame.SlotSize + offset);
            il.Emit(OpCodes.Add);
        }

        /// <summary>
        /// Pushes the object whose handle is at that place. It is not cast: the core has checked it.
        /// </summary>
        public void ObjectAt(int slot, int offset = 0)
        {
            loadHost();
            il.Emit(OpCodes.Ldflda, Known.Field(typeof(Host), nameof(Host.Objects)));
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(ObjectTable), nameof(ObjectTable.Entries)));
            Address(slot, offset);
            il.Emit(OpCodes.Ldind_I4);
            il.Emit(OpCodes.Ldelema, typeof(ObjectTable.Entry));
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(ObjectTable.Entry), nameof(ObjectTable.Entry.Target)));
        }

        /// <summary>Pushes a value. Only an argument may be a span over Lua's own memory.</summary>
        public void Read(HostType type, int slot, bool isArgument)
        {
            switch (type.Kind)
            {
                case Kind.Float:
                    Address(slot);
                    il.Emit(OpCodes.Ldind_R8);
                    il.Emit(OpCodes.Conv_R4);
                    break;
                case <= Kind.Decimal or Kind.Enum or Kind.Struct:
                    Address(slot);
                    il.Emit(OpCodes.Ldobj, (type.Inner ?? type).Type);
                    break;
                case Kind.Nullable:
                    ReadNullable(type, slot);
                    break;
                case Kind.Span:
                    ReadSpan(type, slot, isArgument);
                    break;
                case Kind.String:
                    CallValues(nameof(Values.ReadString), slot);
                    break;
                case Kind.Boxed:
                    ReadObject(slot);
                    il.Emit(OpCodes.Unbox_Any, type.Type);
                    break;
                default:
                    if (type.Kind == Kind.Object) CallValues(nameof(Values.ReadAny), slot);
                    else if (type.IsOpen) CallValues(nameof(Values.Read), slot);
                    else ReadObject(slot);
                    break;
            }
        }

        /// <summary>Writes the value that <paramref name="load"/> pushes. Not for a writable span.</summary>
        public void Write(HostType type, int slot, Action load)
        {
            switch (type.Kind)
            {
                case <= Kind.Char or Kind.Enum:
                    Address(slot);
                    load();
                    il.Emit(type.IsSigned ? OpCodes.Conv_I8 : OpCodes.Conv_U8);
                    il.Emit(OpCodes.Stind_I8);
                    break;
                case Kind.Float or Kind.Double:
                    Address(slot);
                    load();
                    il.Emit(OpCodes.Conv_R8);
                    il.Emit(OpCodes.Stind_R8);
                    break;
                case Kind.Decimal or Kind.Struct:
                    Address(slot);
                    load();
                    il.Emit(OpCodes.Stobj, type.Type);
                    break;
                case Kind.Nullable:
                    WriteNullable(type, slot, load);
                    break;
                case Kind.Span:
                    Type element = type.Type.GenericTypeArguments[0];
                    if (element == typeof(byte)) CallSpans(nameof(Spans.WriteBytes), null, slot, load);
                    else if (element == typeof(char)) CallSpans(nameof(Spans.WriteChars), null, slot, load);
                    else CallSpans(nameof(Spans.WriteCopy), element, slot, load);
                    break;
                case Kind.Boxed:
                    CallValues(nameof(Values.WriteBox), slot, () =>
                    {
                        load();
                        il.Emit(OpCodes.Box, type.Type);
                        il.Emit(OpCodes.Ldc_I4, type.Id);
                    });
                    break;
                default:
                    CallValues(WriterOf(type), slot, load);
                    break;
            }
        }

        /// <summary>Writes the result of a constructor.</summary>
        public void WriteNew(HostType type, int slot, Action load)
        {
            if (type.Kind != Kind.Class || type.IsOpen)
            {
                Write(type, slot, load);
                return;
            }
            LoadArguments(slot, load);
            il.Emit(OpCodes.Ldc_I4, type.Id);
            il.Emit(OpCodes.Call, Known.Method(typeof(Values), nameof(Values.WriteNew)));
        }

        /// <summary>Calls a method of <see cref="Spans"/> on a slot.</summary>
        public void CallSpans(string name, Type? element, int slot, Action? load = null)
        {
            LoadArguments(slot, load);
            var method = Known.Method(typeof(Spans), name);
            il.Emit(OpCodes.Call, element == null ? method : method.MakeGenericMethod(element));
        }

        private static string WriterOf(HostType type) => type.Kind switch
        {
            Kind.String => nameof(Values.WriteString),
            Kind.Bytes => nameof(Values.WriteBytes),
            Kind.Object => nameof(Values.Write),
            _ => type.IsOpen ? nameof(Values.WriteOpen) : nameof(Values.WriteObject),
        };

        private void CallValues(string name, int slot, Action? load = null)
        {
            LoadArguments(slot, load);
            il.Emit(OpCodes.Call, Known.Method(typeof(Values), name));
        }

        private void LoadArguments(int slot, Action? load)
        {
            loadHost();
            Address(slot);
            load?.Invoke();
        }

        private void ReadObject(int slot)
        {
            Label other = il.DefineLabel(), done = il.DefineLabel();
            Address(slot);
            il.Emit(OpCodes.Ldind_I4);
            il.Emit(OpCodes.Ldc_I4, (int)Tag.Object);
            il.Emit(OpCodes.Bne_Un, other);
            ObjectAt(slot, offset: sizeof(Tag));
            il.Emit(OpCodes.Br, done);
            il.MarkLabel(other);
            CallValues(nameof(Values.Read), slot);
            il.MarkLabel(done);
        }

        private void ReadSpan(HostType type, int slot, bool isArgument)
        {
            Type element = type.Type.GenericTypeArguments[0];
            if (!type.IsReadOnlySpan) CallSpans(nameof(Spans.Writable), element, slot);
            else if (element == typeof(byte) && isArgument) CallSpans(nameof(Spans.ViewBytes), null, slot);
            else if (element == typeof(char)) CallSpans(nameof(Spans.ReadChars), null, slot);
            else CallSpans(nameof(Spans.ReadOnly), element, slot);
        }

        private void ReadNullable(HostType type, int slot)
        {
            LocalBuilder value = il.DeclareLocal(type.Type);
            Label done = il.DefineLabel();
            il.Emit(OpCodes.Ldloca, value);
            il.Emit(OpCodes.Initobj, type.Type);
            Address(slot);
            il.Emit(OpCodes.Ldind_I8);
            il.Emit(OpCodes.Brfalse, done);
            Read(type.Inner!, slot + 1, isArgument: false);
            il.Emit(OpCodes.Newobj, type.Type.GetConstructor(new[] { type.Inner!.Type })!);
            il.Emit(OpCodes.Stloc, value);
            il.MarkLabel(done);
            il.Emit(OpCodes.Ldloc, value);
        }

        private void WriteNullable(HostType type, int slot, Action load)
        {
            LocalBuilder value = il.DeclareLocal(type.Type);
            Label done = il.DefineLabel();
            void Call(string name)
            {
                il.Emit(OpCodes.Ldloca, value);
                il.Emit(OpCodes.Call, type.Type.GetMethod(name, Type.EmptyTypes)!);
            }

            load();
            il.Emit(OpCodes.Stloc, value);
            Write(TypeRegistry.Get(Kind.Bool), slot, () => Call("get_HasValue"));
            Call("get_HasValue");
            il.Emit(OpCodes.Brfalse, done);
            Write(type.Inner!, slot + 1, () => Call(nameof(Nullable<int>.GetValueOrDefault)));
            il.MarkLabel(done);
        }
    }
}
