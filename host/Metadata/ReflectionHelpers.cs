using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace Tidelock
{
    /// <summary>Questions that reflection does not answer directly.</summary>
    internal static class ReflectionHelpers
    {
        public static bool IsMadeFrom(this Type type, Type definition) =>
            type.IsGenericType && type.GetGenericTypeDefinition() == definition;

        public static bool IsSpan(this Type type) =>
            type.IsMadeFrom(typeof(Span<>)) || type.IsMadeFrom(typeof(ReadOnlySpan<>));

        public static Type WithoutRef(this Type type) => type.IsByRef ? type.GetElementType()! : type;

        /// <summary>The type, its base classes and its interfaces that are made from a definition.</summary>
        public static List<Type> Instantiations(this Type type, Type definition)
        {
            var found = new List<Type>();
            for (Type? level = type; level != null; level = level.BaseType)
            {
                if (level.IsMadeFrom(definition)) found.Add(level);
            }
            if (!definition.IsInterface) return found;
            foreach (Type implemented in type.GetInterfaces())
            {
                if (implemented.IsMadeFrom(definition)) found.Add(implemented);
            }
            return found;
        }

        /// <summary>
        /// For attributes that some runtimes lack, or that each assembly declares for itself.
        /// </summary>
        public static bool HasAttribute(this MemberInfo member, string name) =>
            Contains(member.CustomAttributes, name);

        public static bool HasAttribute(this ParameterInfo parameter, string name) =>
            Contains(parameter.CustomAttributes, name);

        /// <summary>Whether reflection threw this because something that it needs is not installed.</summary>
        public static bool IsLoadFailure(this Exception exception) =>
            exception is TypeLoadException or IOException or BadImageFormatException
                or MissingMemberException;

        /// <summary>Gives a constant from metadata its declared type. Null stands for `default`.</summary>
        public static object? TypedConstant(object? constant, Type type)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (constant is null or DBNull or Missing) return null;
            if (type.IsInstanceOfType(constant)) return constant;
            if (type.IsEnum) return Enum.ToObject(type, constant);
            if (type == typeof(IntPtr)) return (IntPtr)Convert.ToInt64(constant);
            if (type == typeof(UIntPtr)) return (UIntPtr)Convert.ToUInt64(constant);
            return Convert.ChangeType(constant, type);
        }

        private static bool Contains(IEnumerable<CustomAttributeData> attributes, string name)
        {
            foreach (var attribute in attributes)
            {
                if (attribute.AttributeType.Name == name) return true;
            }
            return false;
        }
    }
}
