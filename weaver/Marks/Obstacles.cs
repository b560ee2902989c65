using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>Says why Lua cannot replace a method, or gives null if it can.</summary>
    internal static class Obstacles
    {
        // TL_MAX_PARAMETERS, which counts `this` here.
        private const int MaxParameters = 64;
        private const GenericParameterAttributes AllowsRefStruct = (GenericParameterAttributes)0x20;

        public static string? Of(MethodDefinition method) => OfDeclaration(method) ?? OfSignature(method);

        private static string? OfDeclaration(MethodDefinition method)
        {
            if (!method.HasBody) return "it has no body";
            if (method.IsStatic && method.IsConstructor) return "it is a static constructor";
            if (method.IsStatic && method.IsVirtual) return "it is a static virtual member";
            if (method.Attribute("System.Runtime.InteropServices.UnmanagedCallersOnlyAttribute") != null)
                return "only native code may call it";
            if (method.HasThis && IsRefStruct(method.DeclaringType)) return "its type is a ref struct";
            return method.GenericParameters.Concat(method.DeclaringType.GenericParameters)
                .Where(each => (each.Attributes & AllowsRefStruct) != 0)
                .Select(each => $"{each.Name} may be a ref struct").FirstOrDefault();
        }

        private static string? OfSignature(MethodDefinition method)
        {
            if (method.CallingConvention == MethodCallingConvention.VarArg) return "it takes __arglist";
            if (method.Parameters.Count + (method.HasThis ? 1 : 0) > MaxParameters)
                return $"it has more than {MaxParameters} parameters";
            foreach (ParameterDefinition parameter in method.Parameters)
            {
                TypeReference type = parameter.ParameterType.Referent();
                bool refersToSpan = parameter.ParameterType.Bare().IsByReference && type.IsSpan();
                if ((refersToSpan ? "a reference to a Span" : OfType(type)) is string reason)
                    return $"parameter '{parameter.Name}' is {reason}";
            }
            TypeReference result = method.ReturnType.Bare();
            if (result.IsByReference) return "it returns a reference";
            return (result.IsSpan() ? "a Span" : OfType(result)) is string given
                ? "it returns " + given
                : null;
        }

        private static string? OfType(TypeReference type)
        {
            if (type.IsPointer || type.IsFunctionPointer) return "a pointer";
            if (type.IsPrimitive || type.IsSpan() || type.IsReadOnlySpan()) return null;
            return type.MetadataType == MetadataType.TypedByReference
                || (type.IsValueType && IsRefStruct(type))
                ? "a ref struct"
                : null;
        }

        private static bool IsRefStruct(TypeReference type) =>
            !type.IsVoid() && type.Definition().HasCompilerMark("IsByRefLike");
    }
}
