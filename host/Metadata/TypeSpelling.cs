using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tidelock
{
    /// <summary>
    /// One parse of a type as C# spells it, with or without namespaces. One thread uses it.
    /// </summary>
    internal sealed class TypeSpelling
    {
        // Keeps a script from overflowing the stack, here or in the runtime.
        private const int MaxLength = 1024;

        private readonly string text;
        private int position;

        private TypeSpelling(string text) => this.text = text.Replace(" ", "");

        /// <summary>Null if the text is not a type.</summary>
        public static Type? Parse(string text)
        {
            if (text.Length > MaxLength) return null;
            var spelling = new TypeSpelling(text);
            try
            {
                Type? type = spelling.ReadType();
                return spelling.position == spelling.text.Length ? type : null;
            }
            catch (Exception exception) when (exception is ArgumentException or TypeLoadException)
            {
                // It is well formed but cannot exist, such as an array of spans.
                return null;
            }
        }

        private static Type? Resolve(string dotted)
        {
            // Any of the last dots may lead to a nested type.
            for (string name = dotted; ;)
            {
                if (TypeFinder.Find(name) is Type type) return type;
                int dot = name.LastIndexOf('.');
                if (dot < 0) break;
                name = name.Substring(0, dot) + "+" + name.Substring(dot + 1);
            }
            return EndingIn(dotted, inLibraries: false) ?? TypeFinder.Find("System." + dotted)
                ?? TypeFinder.Find("System.Collections.Generic." + dotted)
                ?? EndingIn(dotted, inLibraries: true);
        }

        private static Type? EndingIn(string dotted, bool inLibraries)
        {
            string last = dotted.Substring(dotted.LastIndexOf('.') + 1);
            Type? best = null;
            foreach (Assembly assembly in Assemblies.Loaded)
            {
                if (Assemblies.IsLibrary(assembly) != inLibraries) continue;
                foreach (Type type in Assemblies.TypesIn(assembly))
                {
                    if (type.Name != last || type.IsNestedPrivate) continue;
                    if (!type.FullName!.Replace('+', '.').EndsWith("." + dotted, StringComparison.Ordinal))
                        continue;
                    if (type.IsPublic) return type;
                    best ??= type;
                }
            }
            return best;
        }

        private Type? ReadType()
        {
            Type? type = ReadNamedType();
            if (type == null || type == typeof(void)) return null;
            if (Skip('?') && type.IsValueType) type = typeof(Nullable<>).MakeGenericType(type);
            return ReadRanks(type);
        }

        // C# writes the outermost rank first.
        private Type? ReadRanks(Type element)
        {
            if (!Skip('[')) return element;
            int rank = 1;
            while (Skip(',')) rank++;
            if (!Skip(']') || element.IsByRefLike) return null;
            Skip('?');
            Type? inner = ReadRanks(element);
            return rank == 1 ? inner?.MakeArrayType() : inner?.MakeArrayType(rank);
        }

        private Type? ReadNamedType()
        {
            var parts = new List<string>();
            var arguments = new List<Type>();
            do
            {
                int start = position, known = arguments.Count;
                while (position < text.Length
                    && (char.IsLetterOrDigit(text[position]) || text[position] == '_'))
                    position++;
                string part = text.Substring(start, position - start);
                if (part.Length == 0 || (Skip('<') && !ReadArguments(arguments))) return null;
                parts.Add(arguments.Count > known ? part + "`" + (arguments.Count - known) : part);
            }
            while (Skip('.') || Skip('+'));

            string dotted = string.Join(".", parts);
            Type? type = TypeNames.OfKeyword(dotted) ?? Resolve(dotted);
            if (type == null || arguments.Count == 0) return type;
            return Generics.MakeType(TypeRegistry.Of(type), arguments.ToArray()).Type;
        }

        private bool ReadArguments(List<Type> arguments)
        {
            do
            {
                if (ReadType() is not Type argument) return false;
                arguments.Add(argument);
            }
            while (Skip(','));
            return Skip('>');
        }

        private bool Skip(char expected)
        {
            if (position == text.Length || text[position] != expected) return false;
            position++;
            return true;
        }
    }
}
