using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Tidelock.Woven;

namespace Tidelock.Weaver
{
    /// <summary>Adds the private methods that go with one woven method.</summary>
    internal sealed class AddedMethods
    {
        private readonly HostMembers host;
        private readonly MethodDefinition method;
        private readonly int number;

        public AddedMethods(HostMembers host, MethodDefinition method, int number)
        {
            this.host = host;
            this.method = method;
            this.number = number;
        }

        /// <summary>
        /// One with the same type parameters. A signature names those by position, so it can use the method's
        /// own types as they are.
        /// </summary>
        public MethodDefinition Declare(string kind, MethodAttributes attributes, TypeReference result)
        {
            attributes |= MethodAttributes.Private | MethodAttributes.HideBySig;
            var added = new MethodDefinition(WovenNames.Prefix + kind + number, attributes, result);
            method.DeclaringType.Methods.Add(added);
            foreach (GenericParameter model in method.GenericParameters)
            {
                var parameter = new GenericParameter(model.Name, added) { Attributes = model.Attributes };
                foreach (var constraint in model.Constraints)
                    parameter.Constraints.Add(new(constraint.ConstraintType));
                added.GenericParameters.Add(parameter);
            }
            return added;
        }

        /// <summary>
        /// Runs the method's own body. The body stays where it is, with its name and symbols, so the stand-in
        /// tells the slot to let one call pass.
        /// </summary>
        public MethodDefinition Original(FieldReference slot, StandInRole role)
        {
            MethodDefinition original = StandIn("Original", role);
            ILProcessor il = original.Body.GetILProcessor();
            if (!role.HasFlag(StandInRole.Observer))
            {
                il.Emit(OpCodes.Ldsfld, slot);
                il.Emit(OpCodes.Call, host.Slot("Skip"));
                Forward(il, method.From(original));
                NoteOutputs(il, slot);
            }
            il.Emit(OpCodes.Ret);
            return original;
        }

        /// <summary>Runs the body that the method overrides, if there is one. Reflection cannot.</summary>
        public void BaseProxy()
        {
            if (Overrides.Find(method) is not MethodReference overridden) return;
            MethodDefinition proxy = StandIn("Base", StandInRole.Base);
            ILProcessor il = proxy.Body.GetILProcessor();
            Forward(il, overridden.With(proxy.GenericParameters));
            il.Emit(OpCodes.Ret);
        }

        /// <summary>Stands for HotfixSlot.Enter, and tells the slot which instantiation is running.</summary>
        public MethodDefinition GenericEntry(FieldReference slot, MethodDefinition original)
        {
            MethodDefinition entry = Declare("Enter", MethodAttributes.Static, host.Type("HotfixCall"));
            entry.Parameters.Add(new ParameterDefinition(slot.FieldType));
            TypeReference key = host.Module.TypeSystem.Object;
            foreach (var each in method.DeclaringType.GenericParameters.Concat(entry.GenericParameters))
                key = host.Type("HotfixKey`2").With(new[] { each, key });

            ILProcessor il = entry.Body.GetILProcessor();
            Instruction known = il.Create(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldtoken, key);
            il.Emit(OpCodes.Call, host.Slot("Knows"));
            il.Emit(OpCodes.Brtrue_S, known);
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldtoken, key);
            il.Emit(OpCodes.Ldtoken, original.From(entry));
            il.Emit(OpCodes.Ldtoken, method.DeclaringType.Self());
            il.Emit(OpCodes.Call, host.Slot("Learn"));
            il.Append(known);
            il.Emit(OpCodes.Ldtoken, key);
            il.Emit(OpCodes.Call, host.Slot("EnterGeneric"));
            il.Emit(OpCodes.Ret);
            return entry;
        }

        private static void Forward(ILProcessor il, MethodReference target)
        {
            foreach (Instruction load in SlotCheck.Arguments(il.Body.Method)) il.Append(load);
            il.Emit(OpCodes.Call, target);
        }

        // So that what a patch returns unchanged reaches the caller as the body gave it.
        private void NoteOutputs(ILProcessor il, FieldReference slot)
        {
            static bool MayChange(TypeReference type) =>
                !type.IsValueType && !type.IsVoid() && type.MetadataType != MetadataType.String;

            void Note(TypeReference type)
            {
                il.Emit(OpCodes.Ldsfld, slot);
                il.Emit(OpCodes.Call, host.Slot("Gave").With(new[] { type }));
            }

            MethodDefinition original = il.Body.Method;
            if (MayChange(original.ReturnType))
            {
                il.Emit(OpCodes.Dup);
                Note(original.ReturnType);
            }
            foreach (ParameterDefinition each in original.Parameters)
            {
                TypeReference type = each.ParameterType.Referent();
                if (!each.ParameterType.IsByReference || !MayChange(type)) continue;
                il.Emit(OpCodes.Ldarg, each);
                il.Emit(OpCodes.Ldobj, type);
                Note(type);
            }
        }

        private MethodDefinition StandIn(string kind, StandInRole role)
        {
            MethodDefinition added =
                Declare(kind, method.Attributes & MethodAttributes.Static, method.ReturnType.Bare());
            added.CustomAttributes.Add(host.Attribute("StandIn", method.Name, (int)role, number));
            foreach (ParameterDefinition model in method.Parameters)
            {
                // A patch is given every argument, so it needs no defaults.
                var direction = model.Attributes & (ParameterAttributes.In | ParameterAttributes.Out);
                var parameter = new ParameterDefinition(model.Name, direction, model.ParameterType.Bare());
                foreach (CustomAttribute each in model.CustomAttributes)
                {
                    if (each.AttributeType.Name is "ParamArrayAttribute" or "ParamCollectionAttribute")
                        parameter.CustomAttributes.Add(new CustomAttribute(each.Constructor));
                }
                added.Parameters.Add(parameter);
            }
            return added;
        }
    }
}
