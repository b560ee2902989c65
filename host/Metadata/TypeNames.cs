using System;

namespace Tidelock
{
    /// <summary>Writes the names of types.</summary>
    internal static class TypeNames
    {
        // By kind, which for these types is the id.
        private static readonly string[] Keywords =
        {
            "void", "bool", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong",
            "nint", "nuint", "char", "float", "double", "decimal", "string", "byte[]", "object",
        };

        public static Type? OfKeyword(string keyword)
        {
            int id = Array.IndexOf(Keywords, keyword);
            return id < 0 ? null : TypeRegistry.Get(id).Type;
        }

        /// <summary>As C# writes it, with no namespace.</summary>
        public static string Short(Type type)
        {
            for (int id = 0; id < Keywords.Length; id++)
            {
                if (TypeRegistry.Get(id).Type == type) return Keywords[id];
            }
            if (type.IsGenericParameter) return type.Name;
            if (type.IsByRef) return "ref " + Short(type.GetElementType()!);
            if (type.IsPointer) return Short(type.GetElementType()!) + "*";
            if (Platform.IsPointer(type)) return "delegate*";
            if (Nullable.GetUnderlyingType(type) is Type value) return Short(value) + "?";
            if (!type.IsArray) return Nested(type, type.GetGenericArguments());

            // C# writes the outermost rank first.
            string ranks = "";
            for (; type.IsArray; type = type.GetElementType()!) ranks += Rank(type);
            return Short(type) + ranks;
        }

        /// <summary>As reflection writes it, less type arguments.</summary>
        public static string Full(Type type)
        {
            if (type.IsArray) return Full(type.GetElementType()!) + Rank(type);
            if (type.IsGenericType) type = type.GetGenericTypeDefinition();
            return type.FullName ?? Short(type);
        }

        public static string WithoutArity(string name)
        {
            int tick = name.LastIndexOf('`');
            return tick < 0 ? name : name.Substring(0, tick);
        }

        private static string Rank(Type array) => "[" + new string(',', array.GetArrayRank() - 1) + "]";

        // A nested type's arguments begin with those of the types around it.
        private static string Nested(Type type, Type[] arguments)
        {
            Type? outer = type.DeclaringType;
            int end = type.GetGenericArguments().Length;
            int start = Math.Min(end, outer?.GetGenericArguments().Length ?? 0);
            string name = WithoutArity(type.Name);
            for (int i = start; i < end; i++) name += (i == start ? "<" : ", ") + Short(arguments[i]);
            if (start < end) name += ">";
            if (outer == null) return name;
            return Nested(outer, start == 0 ? outer.GetGenericArguments() : arguments) + "." + name;
        }
    }
}
