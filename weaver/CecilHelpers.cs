using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>Questions that Cecil does not answer directly.</summary>
    internal static class CecilHelpers
    {
        public static CustomAttribute? Attribute(this ICustomAttributeProvider owner, string fullName) =>
            owner.CustomAttributes.FirstOrDefault(each => each.AttributeType.FullName == fullName);

        /// <summary>For an attribute of System.Runtime.CompilerServices.</summary>
        public static bool HasCompilerMark(this ICustomAttributeProvider owner, string name) =>
            owner.Attribute($"System.Runtime.CompilerServices.{name}Attribute") != null;

        public static string ReflectionName(this TypeDefinition type) => type.FullName.Replace('/', '+');

        public static string Describe(this MethodDefinition method) =>
            $"'{method.DeclaringType.FullName.Replace('/', '.')}.{method.Name}("
            + string.Join(", ", method.Parameters.Select(each => each.ParameterType.Bare().Name)) + ")'";

        /// <summary>Without the modifiers that mark `in`, `init` and the like.</summary>
        public static TypeReference Bare(this TypeReference type) =>
            type is IModifierType modified ? modified.ElementType.Bare() : type;

        /// <summary>The type of the value that a parameter holds or refers to.</summary>
        public static TypeReference Referent(this TypeReference type) =>
            type.Bare() is ByReferenceType reference ? reference.ElementType.Bare() : type.Bare();

        public static bool IsVoid(this TypeReference type) => type.Bare().MetadataType == MetadataType.Void;

        public static bool IsFinalizer(this MethodDefinition method) =>
            method is { Name: "Finalize", IsVirtual: true, IsNewSlot: false, HasParameters: false };

        public static bool IsTask(this TypeReference type) => type.Namespace == "System.Threading.Tasks"
            && type.Name is "Task" or "Task`1" or "ValueTask" or "ValueTask`1";

        public static bool IsSpan(this TypeReference type) => type.IsMadeFrom("System.Span`1");

        public static bool IsReadOnlySpan(this TypeReference type) =>
            type.IsMadeFrom("System.ReadOnlySpan`1");

        public static TypeReference FirstArgument(this TypeReference type) =>
            ((GenericInstanceType)type).GenericArguments[0];

        public static TypeDefinition Definition(this TypeReference type) =>
            type.Resolve() ?? throw new ResolutionException(type);

        public static TypeReference With(this TypeReference type, IEnumerable<TypeReference> arguments)
        {
            var instance = new GenericInstanceType(type);
            foreach (TypeReference argument in arguments) instance.GenericArguments.Add(argument);
            return instance.HasGenericArguments ? instance : type;
        }

        public static MethodReference With(this MethodReference method, IEnumerable<TypeReference> arguments)
        {
            var instance = new GenericInstanceMethod(method);
            foreach (TypeReference argument in arguments) instance.GenericArguments.Add(argument);
            return instance.HasGenericArguments ? instance : method;
        }

        /// <summary>Puts the type arguments of `owner` for its type parameters.</summary>
        public static TypeReference Substitute(this TypeReference type, TypeReference owner) =>
            type.Bare() switch
            {
                GenericParameter { Type: GenericParameterType.Type } parameter =>
                    ((GenericInstanceType)owner).GenericArguments[parameter.Position],
                GenericInstanceType instance =>
                    instance.ElementType.With(
                        instance.GenericArguments.Select(each => each.Substitute(owner))),
                ArrayType array => new ArrayType(array.ElementType.Substitute(owner), array.Rank),
                ByReferenceType reference => new ByReferenceType(reference.ElementType.Substitute(owner)),
                var other => other,
            };

        /// <summary>The type as its own code names it.</summary>
        public static TypeReference Self(this TypeDefinition type) => type.With(type.GenericParameters);

        /// <summary>The method of an instantiation of its type.</summary>
        public static MethodReference On(this MethodReference method, TypeReference owner)
        {
            if (!owner.IsGenericInstance) return method;
            var reference = new MethodReference(method.Name, method.ReturnType, owner)
            {
                HasThis = method.HasThis,
                CallingConvention = method.CallingConvention,
            };
            foreach (var each in method.Parameters) reference.Parameters.Add(new(each.ParameterType));
            foreach (var each in method.GenericParameters)
                reference.GenericParameters.Add(new(each.Name, reference));
            return reference;
        }

        /// <summary>As a method of the same type names it, passing on its own type arguments.</summary>
        public static MethodReference From(this MethodDefinition method, MethodDefinition caller) =>
            method.On(method.DeclaringType.Self()).With(caller.GenericParameters);

        private static bool IsMadeFrom(this TypeReference type, string definition) =>
            type is GenericInstanceType instance && instance.ElementType.FullName == definition;
    }
}
