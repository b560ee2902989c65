using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>Makes code as it is needed, wherever there is a JIT. Any thread may use it.</summary>
    internal sealed class EmittedCode : CodeSource
    {
        /// <summary>Starts a method that may use any member, and whose locals start as anything.</summary>
        public static DynamicMethod NewMethod(string name, Type result, params Type[] parameters) =>
            new DynamicMethod(
                name, result, parameters, typeof(Host).Module, skipVisibility: true)
            { InitLocals = false };

        public override Thunk MakeThunk(HostMethod method) =>
            (Platform.IsEmittingSlow ? WarmingThunk.Find(method) : null) ?? ThunkEmitter.Emit(method);

        public override Func<BridgeTarget, object> MakeBridgeFactory(HostType type) =>
            type.Invoke is HostMethod invoke ? DelegateFactory(type, invoke) : InterfaceEmitter.Emit(type);

        // Marshal.OffsetOf would give the layout for native calls, which is another one.
        public override int OffsetOf(FieldInfo field)
        {
            DynamicMethod measure = NewMethod("offset of " + field.Name, typeof(int));
            ILGenerator il = measure.GetILGenerator();
            LocalBuilder sample = il.DeclareLocal(field.DeclaringType!);
            il.Emit(OpCodes.Ldloca, sample);
            il.Emit(OpCodes.Ldflda, field);
            il.Emit(OpCodes.Ldloca, sample);
            il.Emit(OpCodes.Sub);
            il.Emit(OpCodes.Conv_I4);
            il.Emit(OpCodes.Ret);
            return ((Func<int>)measure.CreateDelegate(typeof(Func<int>)))();
        }

        public override long Locate(FieldInfo field)
        {
            DynamicMethod measure = NewMethod("place of " + field.Name, typeof(long), typeof(object));
            ILGenerator il = measure.GetILGenerator();
            if (field.IsStatic)
            {
                il.Emit(OpCodes.Ldsflda, field);
            }
            else
            {
                // Any object will do, since nothing is read from it.
                il.Emit(OpCodes.Ldarg_0);
                il.Emit(OpCodes.Ldflda, field);
                il.Emit(OpCodes.Conv_U);
                il.Emit(OpCodes.Ldarga_S, (byte)0);
                il.Emit(OpCodes.Ldind_I);
                il.Emit(OpCodes.Sub);
            }
            il.Emit(OpCodes.Conv_U8);
            il.Emit(OpCodes.Ret);
            try
            {
                if (field.IsStatic) RuntimeHelpers.RunClassConstructor(field.DeclaringType!.TypeHandle);
                return ((Func<object, long>)measure.CreateDelegate(typeof(Func<object, long>)))(this);
            }
            catch (TypeInitializationException)
            {
                // The accessor will throw it again, where the script can be told.
                return -1;
            }
        }

        private static Func<BridgeTarget, object> DelegateFactory(HostType type, HostMethod invoke)
        {
            if (MethodProblems.OfImplementationInLua(invoke) is string problem)
                throw new NotSupportedException($"a Lua function cannot be a {type}: {problem}");

            ParameterInfo[] declared = ((MethodInfo)invoke.Member!).GetParameters();
            var parameters = new Type[1 + declared.Length];
            parameters[0] = typeof(BridgeTarget);
            for (int i = 0; i < declared.Length; i++) parameters[1 + i] = declared[i].ParameterType;

            DynamicMethod bridge = NewMethod("Lua function as " + type, invoke.Result.Type, parameters);
            BridgeEmitter.EmitFunctionCall(bridge.GetILGenerator(), invoke);
            return Platform.Binder<BridgeTarget>(bridge, type.Type);
        }
    }
}
