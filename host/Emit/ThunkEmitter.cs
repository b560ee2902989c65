using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Tidelock
{
    /// <summary>Emits one <see cref="Thunk"/>, on one thread.</summary>
    internal sealed class ThunkEmitter
    {
        private readonly HostMethod method;
        private readonly ILGenerator il;
        private readonly FrameEmitter frame;

        // The thunk's first argument. A closed delegate is also quicker to call than an open static one.
        private readonly List<object> constants = new List<object>();

        private ThunkEmitter(HostMethod method, ILGenerator il)
        {
            this.method = method;
            this.il = il;
            frame = new FrameEmitter(il, () => il.Emit(OpCodes.Ldarg_1), () => il.Emit(OpCodes.Ldarg_2));
        }

        public static Thunk Emit(HostMethod method)
        {
            DynamicMethod thunk = EmittedCode.NewMethod(
                "thunk of " + method.Name, typeof(void), typeof(object[]), typeof(Host), typeof(long*));
            var emitter = new ThunkEmitter(method, thunk.GetILGenerator());
            emitter.EmitBody();
            return (Thunk)thunk.CreateDelegate(typeof(Thunk), emitter.constants.ToArray());
        }

        private void EmitBody()
        {
            LocalBuilder? self = method.IsStatic ? null : ReadThis();
            LocalBuilder[] arguments = ReadArguments();

            if (self != null) il.Emit(OpCodes.Ldloc, self);
            for (int i = 0; i < arguments.Length; i++)
                il.Emit(method.Parameters[i].IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc, arguments[i]);
            Operate();

            WriteResults(arguments);
            il.Emit(OpCodes.Ret);
        }

        private LocalBuilder ReadThis()
        {
            Type owner = method.Owner.Type;
            if (method.Owner.IsCalledInPlace)
            {
                frame.Address(0);
                il.Emit(OpCodes.Ldind_I);
            }
            else
            {
                frame.ObjectAt(0);
                if (owner.IsValueType) il.Emit(OpCodes.Unbox, owner);
            }
            LocalBuilder self = il.DeclareLocal(owner.IsValueType ? owner.MakeByRefType() : owner);
            il.Emit(OpCodes.Stloc, self);
            return self;
        }

        private LocalBuilder[] ReadArguments()
        {
            int slot = method.IsStatic ? 0 : 1, defaultsSlot = slot;
            foreach (Parameter parameter in method.Parameters)
                defaultsSlot += parameter.IsInput ? parameter.Type.Slots : 0;

            var arguments = new LocalBuilder[method.Parameters.Length];
            for (int i = 0; i < arguments.Length; i++)
            {
                Parameter parameter = method.Parameters[i];
                arguments[i] = il.DeclareLocal(parameter.Type.Type);
                if (!parameter.IsInput)
                {
                    Clear(arguments[i]);
                    continue;
                }
                Label done = il.DefineLabel();
                if (parameter.IsOptional) TakeDefault(i, arguments[i], defaultsSlot, done);
                frame.Read(parameter.Type, slot, isArgument: true);
                il.Emit(OpCodes.Stloc, arguments[i]);
                il.MarkLabel(done);
                slot += parameter.Type.Slots;
            }
            return arguments;
        }

        // Falls through if the frame has the argument.
        private void TakeDefault(int index, LocalBuilder argument, int defaultsSlot, Label done)
        {
            Label given = il.DefineLabel();
            frame.Address(defaultsSlot);
            il.Emit(OpCodes.Ldind_I8);
            il.Emit(OpCodes.Ldc_I8, 1L << index);
            il.Emit(OpCodes.And);
            il.Emit(OpCodes.Brfalse, given);
            Constant(method.Parameters[index].DefaultValue, argument.LocalType);
            il.Emit(OpCodes.Stloc, argument);
            il.Emit(OpCodes.Br, done);
            il.MarkLabel(given);
        }

        private void Operate()
        {
            Type result = method.Result.Type;
            switch (method.Operation)
            {
                case Operation.Call or Operation.CallBody:
                    Call((MethodInfo)method.Member!);
                    if (method.ReturnsByRef) il.Emit(OpCodes.Ldobj, result);
                    break;
                case Operation.Construct:
                    il.Emit(OpCodes.Newobj, (ConstructorInfo)method.Member!);
                    break;
                case Operation.ConstructDefault:
                    Constant(null, result);
                    break;
                case Operation.GetField when method.Member is FieldInfo { IsLiteral: true } literal:
                    Constant(ReflectionHelpers.TypedConstant(literal.GetRawConstantValue(), result), result);
                    break;
                case Operation.GetField:
                    il.Emit(method.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, (FieldInfo)method.Member!);
                    break;
                case Operation.SetField:
                    il.Emit(method.IsStatic ? OpCodes.Stsfld : OpCodes.Stfld, (FieldInfo)method.Member!);
                    break;
                case Operation.GetElement:
                    il.Emit(OpCodes.Ldelem, result);
                    break;
                case Operation.SetElement:
                    il.Emit(OpCodes.Stelem, method.Parameters[1].Type.Type);
                    break;
                default:
                    throw new NotSupportedException($"{method.Name} is only a signature");
            }
        }

        private void Call(MethodInfo target)
        {
            Type owner = method.Owner.Type;
            if (target.IsStatic || owner.IsArray || method.Operation == Operation.CallBody
                || (owner.IsValueType && target.DeclaringType == owner))
            {
                il.Emit(OpCodes.Call, target);
                return;
            }
            if (owner.IsValueType) il.Emit(OpCodes.Constrained, owner);
            il.Emit(OpCodes.Callvirt, target);
        }

        private void WriteResults(LocalBuilder[] arguments)
        {
            if (method.Result.Kind != Kind.Void)
            {
                LocalBuilder result = il.DeclareLocal(method.Result.Type);
                il.Emit(OpCodes.Stloc, result);
                void Load() => il.Emit(OpCodes.Ldloc, result);
                if (method.Operation == Operation.Construct) frame.WriteNew(method.Result, 0, Load);
                else frame.Write(method.Result, 0, Load);
            }
            int slot = method.Result.Slots;
            for (int i = 0; i < arguments.Length; i++)
            {
                if (!method.Parameters[i].IsOutput) continue;
                frame.Write(method.Parameters[i].Type, slot, () => il.Emit(OpCodes.Ldloc, arguments[i]));
                slot += method.Parameters[i].Type.Slots;
            }
        }

        // Pushes the value, or for null the type's default.
        private void Constant(object? value, Type type)
        {
            if (value == null)
            {
                LocalBuilder empty = il.DeclareLocal(type);
                Clear(empty);
                il.Emit(OpCodes.Ldloc, empty);
                return;
            }
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldc_I4, constants.Count);
            il.Emit(OpCodes.Ldelem_Ref);
            if (type.IsValueType) il.Emit(OpCodes.Unbox_Any, type);
            constants.Add(value);
        }

        private void Clear(LocalBuilder local)
        {
            il.Emit(OpCodes.Ldloca, local);
            il.Emit(OpCodes.Initobj, local.LocalType);
        }
    }
}
