using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tidelock
{
    /// <summary>
    /// The C# that a sandboxed environment may use; all else is denied. A member is allowed through the type
    /// that declares it, so allowing a class opens neither its base classes nor its subclasses' own members.
    /// An environment copies the list as it opens.
    /// </summary>
    public sealed class LuaSandbox
    {
        private const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

        // Any one of these, or of their subclasses, leads to all other code.
        private static readonly Type[] Escapes =
        {
            typeof(MemberInfo), typeof(Assembly), typeof(Module), typeof(Activator), typeof(AppDomain),
            typeof(System.Runtime.InteropServices.Marshal), typeof(LuaEnv),
        };

        private readonly List<(Type Type, string? Member)> rules = new List<(Type, string?)>();

        internal IReadOnlyList<(Type Type, string? Member)> Rules => rules;

        /// <summary>Lets scripts name a type, and use public members that it declares.</summary>
        /// <param name="type">Any type. A generic definition stands for all that are made from it.</param>
        /// <param name="members">
        /// The members to allow, or none for all. <c>"get_Name"</c> lets a field or property be only read,
        /// <c>"Item"</c> is the indexer, and <c>".ctor"</c> the constructors.
        /// </param>
        /// <returns>This sandbox.</returns>
        /// <exception cref="ArgumentException">
        /// The type does not declare one of the members, or allowing all of it would allow everything.
        /// </exception>
        public LuaSandbox Allow(Type type, params string[] members)
        {
            if (type == null) throw new ArgumentNullException(nameof(type));
            if (members == null) throw new ArgumentNullException(nameof(members));
            if (members.Length == 0 && IsEscape(type))
            {
                throw new ArgumentException(
                    $"allowing all of {type} would let scripts out of the sandbox; list its members",
                    nameof(type));
            }
            foreach (string member in members)
            {
                if (ProblemWith(type, member) is string problem)
                    throw new ArgumentException(problem, nameof(members));
            }

            if (members.Length == 0) rules.Add((type, null));
            foreach (string member in members) rules.Add((type, member));
            return this;
        }

        private static bool IsEscape(Type type) =>
            type == typeof(Delegate) || Array.Exists(Escapes, escape => escape.IsAssignableFrom(type));

        private static string? ProblemWith(Type type, string? member)
        {
            if (string.IsNullOrEmpty(member) || member.Contains('*')) return $"'{member}' is no member name";
            MemberInfo[] found = type.GetMember(member, Public | BindingFlags.FlattenHierarchy);
            if (found.Length == 0 && (member.StartsWith("get_", StringComparison.Ordinal)
                || member.StartsWith("set_", StringComparison.Ordinal)))
                found = type.GetMember(member.Substring(4), MemberTypes.Field, Public);

            if (found.Length == 0) return $"{type} declares no public member '{member}'";
            if (found[0] is Type nested) return $"'{member}' is a type; allow {nested} itself";
            // The core takes a struct to own what it inherits.
            return type.IsValueType || Array.Exists(found, each => each.DeclaringType == type)
                ? null
                : $"{type} only inherits '{member}'; allow it on {found[0].DeclaringType}";
        }
    }
}
