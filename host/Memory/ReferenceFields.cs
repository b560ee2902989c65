using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tidelock
{
    /// <summary>The fields through which an object can hold a Lua value. One search owns it.</summary>
    internal sealed class ReferenceFields
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly Dictionary<Type, FieldInfo[]> known = new Dictionary<Type, FieldInfo[]>();

        /// <summary>The base library's fields would only clutter a path.</summary>
        public static bool IsFramework(Type type) =>
            type.Namespace is string name && (name + ".").StartsWith("System.", StringComparison.Ordinal);

        /// <summary>As the source has it: a property's backing field goes by the property's name.</summary>
        public static string NameOf(FieldInfo field)
        {
            int end = field.Name.IndexOf('>');
            return field.Name[0] == '<' && end > 1 ? field.Name.Substring(1, end - 1) : field.Name;
        }

        public FieldInfo[] OfInstances(Type type)
        {
            if (known.TryGetValue(type, out var fields)) return fields;
            return known[type] = Find(type, BindingFlags.Instance).ToArray();
        }

        public List<FieldInfo> Statics(Type type) => Find(type, BindingFlags.Static).FindAll(
            field => !IsFramework(field.DeclaringType!) && !field.DeclaringType!.ContainsGenericParameters);

        /// <summary>Whether a variable of this type can lead anywhere.</summary>
        public bool MayHold(Type type)
        {
            if (type.IsPrimitive || type.IsEnum || type == typeof(string) || Platform.IsPointer(type)
                || type.IsByRefLike || typeof(MemberInfo).IsAssignableFrom(type) || type == typeof(Host))
                return false;
            if (type.IsArray) return !type.GetElementType()!.IsPrimitive;
            return !type.IsValueType || OfInstances(type).Length > 0;
        }

        private List<FieldInfo> Find(Type? type, BindingFlags side)
        {
            var fields = new List<FieldInfo>();
            for (; type != null; type = type.BaseType)
            {
                foreach (FieldInfo field in type.GetFields(Declared | side))
                {
                    if (!field.IsLiteral && MayHold(field.FieldType)) fields.Add(field);
                }
            }
            return fields;
        }
    }
}
