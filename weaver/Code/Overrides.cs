using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>Finds the body that an override hides.</summary>
    internal static class Overrides
    {
        /// <summary>As the method's own code would name it. Null if there is none to call.</summary>
        public static MethodReference? Find(MethodDefinition method)
        {
            if (!method.IsVirtual || method.IsNewSlot || method.DeclaringType.IsValueType
                || method.IsFinalizer())
                return null;

            string wanted = Signature(method, method.DeclaringType.Self());
            for (TypeReference? level = method.DeclaringType.BaseType; level != null;)
            {
                TypeDefinition definition = level.Definition();
                MethodDefinition? found = definition.Methods.FirstOrDefault(
                    each => each.IsVirtual && each.Name == method.Name && Signature(each, level) == wanted);
                if (found != null)
                {
                    if (found.IsAbstract) return null;
                    return method.Module.ImportReference(found)
                        .On(method.Module.ImportReference(level, method));
                }
                level = definition.BaseType == null ? null : definition.BaseType.Substitute(level);
            }
            return null;
        }

        private static string Signature(MethodDefinition method, TypeReference owner) =>
            method.GenericParameters.Count
            + Names(method.Parameters.Select(each => each.ParameterType.Substitute(owner)));

        // Type parameters match by position, whatever their names.
        private static string Name(TypeReference type) => type switch
        {
            GenericParameter parameter => $"{parameter.Type}{parameter.Position}",
            GenericInstanceType instance => instance.ElementType.FullName + Names(instance.GenericArguments),
            ArrayType array => $"{Name(array.ElementType)}[{array.Rank}]",
            ByReferenceType reference => Name(reference.ElementType) + "&",
            _ => type.FullName,
        };

        private static string Names(IEnumerable<TypeReference> types) =>
            $"({string.Join(",", types.Select(Name))})";
    }
}
