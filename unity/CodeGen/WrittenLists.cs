using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Reads static lists that are written out as <c>typeof</c> expressions. Unity weaves in a process that
    /// outlives the compile and has no engine, so it cannot run them.
    /// </summary>
    internal sealed class WrittenLists
    {
        public readonly Dictionary<string, int> Flags = new Dictionary<string, int>();
        public readonly List<WeaveError> Errors = new List<WeaveError>();

        public WrittenLists(ModuleDefinition module)
        {
            foreach ((IMemberDefinition list, int flags) in StaticLists.In(module))
            {
                List<Instruction> code = CodeOf(list);
                if (code.Count == 0 || !code.All(IsPlain))
                {
                    Refuse(list, "must be static, and in Unity hold only typeof expressions. For more, mark the "
                        + "types or [assembly: Hotfix]");
                    continue;
                }
                foreach (TypeReference type in code.Where(each => each.OpCode == OpCodes.Ldtoken).Select(each => each.Operand).OfType<TypeReference>())
                {
                    if (type.GetElementType() is TypeDefinition own)
                    {
                        string name = own.FullName.Replace('/', '+');
                        Flags[name] = Flags.GetValueOrDefault(name) | flags;
                    }
                    else
                    {
                        Refuse(list, $"names {type}, which is in another assembly. Mark or list the type there");
                    }
                }
            }
        }

        private static List<Instruction> CodeOf(IMemberDefinition list)
        {
            string field = list.Name;
            if (list is PropertyDefinition property)
            {
                field = $"<{list.Name}>k__BackingField";
                if (list.DeclaringType.Fields.All(each => each.Name != field))
                    return property.GetMethod.Body.Instructions.ToList();
            }

            // An initializer runs from the end of the one before.
            var code = new List<Instruction>();
            var initializer = list.DeclaringType.Methods.FirstOrDefault(each => each.IsConstructor && each.IsStatic);
            IList<Instruction> all = initializer?.Body.Instructions ?? (IList<Instruction>)code;
            bool Uses(Instruction each) => each.Operand is FieldReference used && used.Name == field;
            if (all.Count(Uses) != 1) return code;
            foreach (Instruction each in all.TakeWhile(each => !Uses(each)))
            {
                if (each.OpCode == OpCodes.Stsfld) code.Clear();
                else code.Add(each);
            }
            return code;
        }

        private static bool IsPlain(Instruction instruction) => instruction.Operand switch
        {
            MethodReference method => method.Name == "GetTypeFromHandle"
                || (method.Name is ".ctor" or "Add" && method.DeclaringType.Namespace == "System.Collections.Generic"),
            FieldReference _ => false,
            _ => instruction.OpCode.FlowControl != FlowControl.Cond_Branch,
        };

        private void Refuse(IMemberDefinition list, string problem) => Errors.Add(new WeaveError(
            WeaveCode.BadList, $"the [Hotfix] list '{list.DeclaringType.FullName}.{list.Name}' {problem}"));
    }
}
