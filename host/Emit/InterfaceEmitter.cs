using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Tidelock
{
    /// <summary>Emits the <see cref="TableBridge"/> of one interface, on one thread.</summary>
    internal sealed class InterfaceEmitter
    {
        private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public
            | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        private readonly TypeBuilder builder;

        private InterfaceEmitter(TypeBuilder builder) => this.builder = builder;

        public static Func<BridgeTarget, object> Emit(HostType type)
        {
            Type made = BridgeAssembly.Define(type, builder =>
            {
                var emitter = new InterfaceEmitter(builder);
                emitter.DefineConstruction();
                emitter.Implement(type.Type);
                foreach (Type inherited in type.Type.GetInterfaces()) emitter.Implement(inherited);
            });
            return (Func<BridgeTarget, object>)made.GetMethod("Create")!.CreateDelegate(
                typeof(Func<BridgeTarget, object>));
        }

        private void DefineConstruction()
        {
            Type[] parameters = { typeof(BridgeTarget) };
            ConstructorBuilder constructor =
                builder.DefineConstructor(MethodAttributes.Private, CallingConventions.Standard, parameters);
            ILGenerator il = constructor.GetILGenerator();
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Call, typeof(TableBridge).GetConstructors(Declared)[0]);
            il.Emit(OpCodes.Ret);

            const MethodAttributes attributes = MethodAttributes.Public | MethodAttributes.Static;
            il = builder.DefineMethod("Create", attributes, typeof(object), parameters).GetILGenerator();
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Newobj, constructor);
            il.Emit(OpCodes.Ret);
        }

        private void Implement(Type contract)
        {
            BridgeAssembly.OpenUp(contract);
            builder.AddInterfaceImplementation(contract);

            var properties = new Dictionary<MethodInfo, string>();
            foreach (PropertyInfo property in contract.GetProperties(Declared))
            {
                if (property.GetIndexParameters().Length > 0) continue;
                foreach (MethodInfo accessor in property.GetAccessors(true))
                    properties[accessor] = property.Name;
            }
            foreach (MethodInfo method in contract.GetMethods(Declared))
            {
                // A final method is one interface's override of another's, and cannot be implemented itself.
                if (method.IsVirtual && !method.IsFinal)
                    Implement(method, properties.TryGetValue(method, out var name) ? name : null);
            }
        }

        private void Implement(MethodInfo declaration, string? property)
        {
            HostMethod method = MethodRegistry.Of(declaration);
            string? problem = MethodProblems.OfImplementationInLua(method);
            if (problem != null && !declaration.IsAbstract) return;

            ILGenerator il = Override(declaration, method).GetILGenerator();
            if (problem != null)
            {
                il.Emit(OpCodes.Ldstr, $"a Lua table cannot implement {method}: {problem}");
                il.Emit(
                    OpCodes.Newobj, typeof(NotSupportedException).GetConstructor(new[] { typeof(string) })!);
                il.Emit(OpCodes.Throw);
                return;
            }
            if (!declaration.IsAbstract) UseDefaultIfAbsent(il, declaration, property ?? method.Name);
            if (property == null) BridgeEmitter.EmitMemberCall(il, method);
            else BridgeEmitter.EmitAccessor(il, method, property);
        }

        private static void UseDefaultIfAbsent(ILGenerator il, MethodInfo declaration, string name)
        {
            Label defined = il.DefineLabel();
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldstr, name);
            il.Emit(OpCodes.Call, Known.Method(typeof(TableBridge), nameof(TableBridge.Defines)));
            il.Emit(OpCodes.Brtrue, defined);
            il.Emit(OpCodes.Ldarg_0);
            for (int i = 0; i < declaration.GetParameters().Length; i++) BridgeEmitter.LoadArgument(il, i);
            il.Emit(OpCodes.Call, declaration);
            il.Emit(OpCodes.Ret);
            il.MarkLabel(defined);
        }

        // Explicitly, since two interfaces may have a member of one name.
        private MethodBuilder Override(MethodInfo declaration, HostMethod method)
        {
            MethodAttributes attributes =
                MethodAttributes.Private | MethodAttributes.HideBySig | (declaration.IsStatic
                ? MethodAttributes.Static
                : MethodAttributes.Virtual | MethodAttributes.NewSlot | MethodAttributes.Final);
            MethodBuilder body = builder.DefineMethod($"{method.Owner.Id}.{method.Name}", attributes);
            body.InitLocals = false;
            if (declaration.IsGenericMethodDefinition) CopyTypeParameters(declaration, body);

            // `in` and `init` are modifiers, which are part of a signature.
            ParameterInfo result = declaration.ReturnParameter;
            ParameterInfo[] parameters = declaration.GetParameters();
            body.SetSignature(
                declaration.ReturnType,
                result.GetRequiredCustomModifiers(),
                result.GetOptionalCustomModifiers(),
                Array.ConvertAll(parameters, parameter => parameter.ParameterType),
                Array.ConvertAll(parameters, parameter => parameter.GetRequiredCustomModifiers()),
                Array.ConvertAll(parameters, parameter => parameter.GetOptionalCustomModifiers()));
            builder.DefineMethodOverride(body, declaration);

            BridgeAssembly.OpenUp(declaration.ReturnType);
            foreach (ParameterInfo parameter in parameters) BridgeAssembly.OpenUp(parameter.ParameterType);
            return body;
        }

        // A signature names type parameters by position, so the declaration's types serve as they are.
        private static void CopyTypeParameters(MethodInfo declaration, MethodBuilder body)
        {
            Type[] declared = declaration.GetGenericArguments();
            var copies = body.DefineGenericParameters(Array.ConvertAll(declared, type => type.Name));
            for (int i = 0; i < declared.Length; i++)
                copies[i].SetGenericParameterAttributes(declared[i].GenericParameterAttributes);
        }
    }
}
