using System;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>
    /// Emits the body of one method that calls Lua, on one thread: gate, frame, one native call, results.
    /// Argument 0 leads to the <see cref="BridgeTarget"/>, and the method's own come after it.
    /// </summary>
    internal sealed class BridgeEmitter
    {
        // Mono clears every local, and calls memset for one of over eight words.
        private const int SmallSlots = 8;
        private const int FixedSlots = 16;

        private readonly ILGenerator il;
        private readonly HostMethod method;
        private readonly FrameEmitter frame;
        private readonly LocalBuilder target;
        private readonly LocalBuilder host;
        private readonly LocalBuilder memory;

        // The name of a property, which goes in the frame before the arguments.
        private readonly string? key;

        private BridgeEmitter(ILGenerator il, HostMethod method, bool isTable, string? key = null)
        {
            this.il = il;
            this.method = method;
            this.key = key;
            target = il.DeclareLocal(typeof(BridgeTarget));
            host = il.DeclareLocal(typeof(Host));
            memory = AllocateFrame();
            frame = new FrameEmitter(il, LoadHost, LoadFrame);

            il.Emit(OpCodes.Ldarg_0);
            if (isTable) il.Emit(OpCodes.Ldfld, Known.Field(typeof(TableBridge), nameof(TableBridge.Target)));
            il.Emit(OpCodes.Stloc, target);
            il.Emit(OpCodes.Ldloc, target);
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(LuaBase), nameof(LuaBase.Host)));
            il.Emit(OpCodes.Stloc, host);
        }

        private int KeySlots => key == null ? 0 : Frame.ValueSlots;

        public static void EmitFunctionCall(ILGenerator il, HostMethod method) =>
            new BridgeEmitter(il, method, isTable: false).EmitBody(nameof(Core.Call), method.Id);

        public static void EmitMemberCall(ILGenerator il, HostMethod method) =>
            new BridgeEmitter(il, method, isTable: true).EmitBody(nameof(Core.CallMember), method.Id);

        public static void EmitAccessor(ILGenerator il, HostMethod accessor, string property)
        {
            Type type =
                (accessor.Parameters.Length == 0 ? accessor.Result : accessor.Parameters[0].Type).Type;
            if (type.IsPrimitive)
            {
                EmitPrimitiveAccessor(il, type, property, isGetter: accessor.Parameters.Length == 0);
                return;
            }
            var emitter = new BridgeEmitter(il, accessor, isTable: true, key: property);
            if (accessor.Parameters.Length == 0)
                emitter.EmitBody(nameof(Core.TableGet), (int)Kind.String, accessor.Result.Id);
            else emitter.EmitBody(nameof(Core.TableSet), (int)Kind.String, accessor.Parameters[0].Type.Id);
        }

        public static void LoadArgument(ILGenerator il, int index) =>
            il.Emit(OpCodes.Ldarg, (short)(index + 1));

        private static void EmitPrimitiveAccessor(ILGenerator il, Type type, string property, bool isGetter)
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(TableBridge), nameof(TableBridge.Target)));
            il.Emit(OpCodes.Ldstr, property);
            if (!isGetter) LoadArgument(il, 0);
            string name = isGetter ? nameof(Calls.GetNamed) : nameof(Calls.SetNamed);
            il.Emit(OpCodes.Call, Known.Method(typeof(Calls), name).MakeGenericMethod(type));
            il.Emit(OpCodes.Ret);
        }

        private void EmitBody(string function, params int[] ids)
        {
            LocalBuilder? result = method.Result.Kind == Kind.Void
                ? null
                : il.DeclareLocal(method.Result.Type);
            CallHost(nameof(Host.Enter));
            il.BeginExceptionBlock();
            LocalBuilder?[] loans = WriteArguments();
            CallCore(function, ids);
            ReadResults(result, loans);
            il.BeginFinallyBlock();
            CallHost(nameof(Host.Exit));
            il.EndExceptionBlock();
            if (result != null) il.Emit(OpCodes.Ldloc, result);
            il.Emit(OpCodes.Ret);
        }

        // A local of fixed size is cheaper than localloc, which only huge frames need.
        private LocalBuilder AllocateFrame()
        {
            int going = KeySlots, coming = method.Result.Slots;
            foreach (Parameter parameter in method.Parameters)
            {
                if (parameter.IsInput) going += parameter.Type.Slots;
                if (parameter.IsOutput) coming += parameter.Type.Slots;
            }
            int slots = Frame.SlotsFor(Math.Max(going, coming));
            if (slots <= SmallSlots) return il.DeclareLocal(typeof(SmallFrame));
            if (slots <= FixedSlots) return il.DeclareLocal(typeof(FixedFrame));

            LocalBuilder pointer = il.DeclareLocal(typeof(long*));
            il.Emit(OpCodes.Ldc_I4, slots * Frame.SlotSize);
            il.Emit(OpCodes.Conv_U);
            il.Emit(OpCodes.Localloc);
            il.Emit(OpCodes.Stloc, pointer);
            return pointer;
        }

        // Gives, for each writable span, the local that holds the array lent in its place.
        private LocalBuilder?[] WriteArguments()
        {
            if (key != null) frame.Write(TypeRegistry.Get(Kind.String), 0, () => il.Emit(OpCodes.Ldstr, key));
            var loans = new LocalBuilder?[method.Parameters.Length];
            for (int i = 0, slot = KeySlots; i < loans.Length; i++)
            {
                Parameter parameter = method.Parameters[i];
                HostType type = parameter.Type;
                if (!parameter.IsInput) continue;
                void Load()
                {
                    LoadArgument(il, i);
                    if (parameter.IsByRef) il.Emit(OpCodes.Ldobj, type.Type);
                }

                if (type.IsWritableSpan)
                {
                    frame.CallSpans(nameof(Spans.Lend), type.Type.GenericTypeArguments[0], slot, Load);
                    il.Emit(OpCodes.Stloc, loans[i] = il.DeclareLocal(type.Inner!.Type));
                }
                else
                {
                    frame.Write(type, slot, Load);
                }
                slot += type.Slots;
            }
            return loans;
        }

        private void CallCore(string function, int[] ids)
        {
            LoadHost();
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(Host), nameof(Host.Env)));
            il.Emit(OpCodes.Ldloc, target);
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(LuaBase), nameof(LuaBase.Claim)));
            il.Emit(OpCodes.Ldfld, Known.Field(typeof(Claim), nameof(Claim.Reference)));
            foreach (int id in ids) il.Emit(OpCodes.Ldc_I4, id);
            LoadFrame();
            il.Emit(OpCodes.Call, Known.Method(typeof(Core), function));

            Label succeeded = il.DefineLabel();
            il.Emit(OpCodes.Brfalse, succeeded);
            LoadHost();
            LoadFrame();
            il.Emit(OpCodes.Call, Known.Method(typeof(Host), nameof(Host.Failure)));
            il.Emit(OpCodes.Throw);
            il.MarkLabel(succeeded);
        }

        private void ReadResults(LocalBuilder? result, LocalBuilder?[] loans)
        {
            if (result != null)
            {
                frame.Read(method.Result, 0, isArgument: false);
                il.Emit(OpCodes.Stloc, result);
            }
            for (int i = 0, slot = method.Result.Slots; i < loans.Length; i++)
            {
                HostType type = method.Parameters[i].Type;
                if (loans[i] is LocalBuilder loan)
                {
                    il.Emit(OpCodes.Ldloc, loan);
                    LoadArgument(il, i);
                    var takeBack = Known.Method(typeof(Spans), nameof(Spans.TakeBack));
                    il.Emit(OpCodes.Call, takeBack.MakeGenericMethod(type.Type.GenericTypeArguments));
                }
                else if (method.Parameters[i].IsOutput)
                {
                    LoadArgument(il, i);
                    frame.Read(type, slot, isArgument: false);
                    il.Emit(OpCodes.Stobj, type.Type);
                    slot += type.Slots;
                }
            }
        }

        private void CallHost(string name)
        {
            LoadHost();
            il.Emit(OpCodes.Call, Known.Method(typeof(Host), name));
        }

        private void LoadHost() => il.Emit(OpCodes.Ldloc, host);

        private void LoadFrame()
        {
            il.Emit(memory.LocalType.IsPointer ? OpCodes.Ldloc : OpCodes.Ldloca, memory);
            il.Emit(OpCodes.Conv_U);
        }

        [StructLayout(LayoutKind.Sequential, Size = SmallSlots * Frame.SlotSize)]
        internal struct SmallFrame
        {
            public long First;
        }

        [StructLayout(LayoutKind.Sequential, Size = FixedSlots * Frame.SlotSize)]
        internal struct FixedFrame
        {
            public long First;
        }
    }
}
