using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tidelock
{
    /// <summary>Finds types by their full names. Any thread may use it.</summary>
    internal static class TypeFinder
    {
        private const int MaxMisses = 4096;
        private const int MaxProbedArity = 4;

        private static readonly Dictionary<string, Type> Hits = new Dictionary<string, Type>();

        // Names that others start from, as far as is known: to know them all, every type must be loaded.
        private static readonly Dictionary<string, bool> Stems = new Dictionary<string, bool>();

        // Each with the epoch in which it missed.
        private static readonly Dictionary<string, int> Misses = new Dictionary<string, int>();

        public static Type? Find(string name)
        {
            int epoch = Assemblies.Epoch;
            lock (Hits)
            {
                if (Hits.TryGetValue(name, out var known)) return known;
                if (Misses.TryGetValue(name, out int missed) && missed == epoch) return null;
            }

            Type? type = IsComposed(name) ? Composed(name)
                : InLoaded(name) ?? Renamed(name)
                    ?? (IsStem(name) || FindsGeneric(name) ? null : InDormant(name));
            lock (Hits)
            {
                if (Misses.Count == MaxMisses) Misses.Clear();
                if (type == null) Misses[name] = epoch;
                else Remember(name, type);
            }
            return type;
        }

        /// <summary>Whether a name is known to be a namespace, or a generic type less its arity.</summary>
        public static bool IsStem(string name)
        {
            lock (Hits)
            {
                if (Stems.ContainsKey(name)) return true;
            }
            return DormantAssemblies.IsFrameworkNamespace(name);
        }

        /// <summary>
        /// The types and namespaces directly in a namespace. Slow, and meant for error messages.
        /// </summary>
        public static IEnumerable<string> NamesIn(string space)
        {
            string prefix = space.Length == 0 ? "" : space + ".";
            var names = new HashSet<string>();
            foreach (Assembly assembly in Assemblies.Loaded)
            {
                foreach (Type type in Assemblies.TypesIn(assembly))
                {
                    string name = type.FullName ?? "";
                    if (!name.StartsWith(prefix, StringComparison.Ordinal)
                        || name.IndexOfAny(new[] { '+', '<' }) >= 0)
                        continue;
                    int end = name.IndexOfAny(new[] { '.', '`' }, prefix.Length);
                    names.Add(name.Substring(prefix.Length, (end < 0 ? name.Length : end) - prefix.Length));
                }
            }
            return names;
        }

        private static bool IsComposed(string name) => name.Contains('[') || name.EndsWith('*');

        // An array, a pointer or a generic type, whose parts may each lie in another assembly.
        private static Type? Composed(string name)
        {
            try
            {
                return Type.GetType(
                    name, null, (_, part, _) => IsComposed(part) ? null : Find(part), throwOnError: false);
            }
            catch (Exception exception) when (exception.IsLoadFailure() || exception is ArgumentException)
            {
                return null;
            }
        }

        // Scripts name the library's own types in xLua's namespace.
        private static Type? Renamed(string name) =>
            name.StartsWith("XLua.", StringComparison.Ordinal)
                ? In(typeof(TypeFinder).Assembly, nameof(Tidelock) + name.Substring("XLua".Length))
                : null;

        private static bool FindsGeneric(string stem)
        {
            for (int arity = 1; arity <= MaxProbedArity && !stem.Contains('`'); arity++)
            {
                string name = stem + "`" + arity;
                if ((InLoaded(name) ?? Renamed(name)) is not Type type) continue;
                lock (Hits) Remember(name, type);
                return true;
            }
            return false;
        }

        private static void Remember(string name, Type type)
        {
            Hits[name] = type;
            for (int i = 0; i < name.Length; i++)
            {
                if (name[i] is '.' or '`') Stems[name.Substring(0, i)] = true;
            }
        }

        // Several assemblies may each have an internal copy of a type that one makes public.
        private static Type? InLoaded(string name)
        {
            Type? hidden = null;
            foreach (Assembly assembly in Assemblies.Loaded)
            {
                Type? type = In(assembly, name);
                if (type is { IsVisible: true }) return type;
                hidden ??= type;
            }
            return hidden;
        }

        private static Type? InDormant(string name)
        {
            foreach (Assembly assembly in DormantAssemblies.Load(name))
            {
                if (In(assembly, name) is Type type) return type;
            }
            return null;
        }

        private static Type? In(Assembly assembly, string name)
        {
            try
            {
                Type? type = assembly.GetType(name, throwOnError: false);
                if (type == null || type.IsVisible) return type;
                // A patch has no other way to name a private type.
                if (type.IsDefined(typeof(Woven.WovenAttribute), false)) return type;
                return type.IsNestedPrivate || Assemblies.IsLibrary(type.Assembly) ? null : type;
            }
            catch (Exception exception) when (exception.IsLoadFailure() || exception is ArgumentException)
            {
                return null;
            }
        }
    }
}
