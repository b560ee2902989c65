using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>Says why a method cannot go through a frame, or gives null if it can.</summary>
    internal static class MethodProblems
    {
        public static string? OfCallFromLua(HostMethod method)
        {
            if ((OfOwner(method) ?? OfDeclaration(method) ?? OfSignature(method)) is string problem)
                return problem;

            // Lua could only get a copy, and writes to that would be lost.
            if (method.Result.IsWritableSpan) return $"it returns a {method.Result}, which Lua cannot hold";
            foreach (Parameter parameter in method.Parameters)
            {
                if (parameter.IsOutput && parameter.Type.IsWritableSpan)
                    return $"parameter '{parameter.Name}' returns a {parameter.Type}, which Lua cannot hold";
            }
            return null;
        }

        public static string? OfImplementationInLua(HostMethod method)
        {
            if (method.IsStatic) return "it is static";
            if (method.TypeParameterCount > 0) return "it is generic";
            if (method.ReturnsByRef) return "it returns a reference";
            foreach (Parameter parameter in method.Parameters)
            {
                if (parameter.IsByRef && parameter.Type.IsWritableSpan)
                    return $"parameter '{parameter.Name}' is a reference to a {parameter.Type}";
            }
            return OfSignature(method);
        }

        private static string? OfOwner(HostMethod method)
        {
            Type owner = method.Owner.Type;
            if (owner.ContainsGenericParameters) return $"{method.Owner} needs type arguments";
            if (method.IsStatic || (method.Owner.IsStorable && method.Owner.Kind != Kind.Nullable))
                return null;
            return $"Lua cannot hold a {method.Owner} to call it on";
        }

        private static string? OfDeclaration(HostMethod method)
        {
            if (method.Member is not MethodBase member) return null;
            if (method.Operation == Operation.CallBody && member.IsAbstract) return "it is abstract";
            if (member.IsStatic && member.IsVirtual)
                return "it is static and abstract; call it on a type that implements the interface";
            if (member.IsStatic && Platform.HazardOf(member) is string hazard) return hazard;
            if (member is not ConstructorInfo) return null;
            if (member.IsStatic) return "it is a static constructor";
            if (method.Owner.Type.IsAbstract) return $"{method.Owner} is abstract";
            return method.Owner.Type.IsSubclassOf(typeof(Delegate))
                ? "it takes the address of code; use a function where the delegate is wanted"
                : null;
        }

        private static string? OfSignature(HostMethod method)
        {
            if (method.Member is MethodBase member
                && (member.CallingConvention & CallingConventions.VarArgs) != 0)
                return "it takes __arglist";
            if (method.Parameters.Length > NativeMethod.MaxParameters)
                return $"it has more than {NativeMethod.MaxParameters} parameters";
            foreach (Parameter parameter in method.Parameters)
            {
                if (OfType(parameter.Type, method) is string reason)
                    return $"parameter '{parameter.Name}' is {reason}";
            }
            return OfType(method.Result, method) is string result ? "it gives " + result : null;
        }

        private static string? OfType(HostType type, HostMethod method)
        {
            if (type.Kind != Kind.Unsupported) return null;
            if (Platform.IsPointer(type.Type) && !type.Type.IsPointer) return "a function pointer";
            if (!type.Type.ContainsGenericParameters) return $"a ref struct ({type})";

            // A generic definition is judged once it has its type arguments.
            return method.TypeParameterCount > 0 ? null : $"an open generic type ({type})";
        }
    }
}
