using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>Looks members up for every environment of this process. Any thread may use it.</summary>
    internal static class Members
    {
        // Misses are left out: a dictionary's keys come here too, and there is no end to those.
        private static readonly Dictionary<string, Member> Found = new Dictionary<string, Member>();

        public static Member Find(HostType type, string name, FindFlags flags)
        {
            if ((flags & FindFlags.Extensions) != 0) return Member.Of(ExtensionIndex.Find(type, name));
            if ((flags & FindFlags.Woven) != 0) return WovenTypes.Originals(type, name);

            string key = type.Id + " " + (int)flags + " " + name;
            lock (Found)
            {
                if (Found.TryGetValue(key, out var known)) return known;
            }
            Member member = new MemberSearch(type, flags).Find(name);
            if (member != Member.None)
            {
                lock (Found) Found[key] = member;
            }
            return member;
        }

        public static IEnumerable<string> Names(HostType type, FindFlags flags) =>
            (flags & FindFlags.Extensions) != 0
                ? ExtensionIndex.Names(type)
                : new MemberSearch(type, flags).Names();

        /// <summary>
        /// Whether one method overrides or hides the other, were it declared in a derived type.
        /// </summary>
        public static bool HaveSameSignature(HostMethod a, HostMethod b)
        {
            if (a.TypeParameterCount != b.TypeParameterCount || a.Parameters.Length != b.Parameters.Length)
                return false;
            if (a.Name is "op_Implicit" or "op_Explicit" && a.Result != b.Result) return false;
            for (int i = 0; i < a.Parameters.Length; i++)
            {
                Parameter x = a.Parameters[i], y = b.Parameters[i];
                if (x.IsByRef != y.IsByRef || !AreAlike(x.Type.Type, y.Type.Type)) return false;
            }
            return true;
        }

        // Each generic method has type parameters of its own, which match by position.
        private static bool AreAlike(Type a, Type b)
        {
            if (a == b) return true;
            if (!a.ContainsGenericParameters || !b.ContainsGenericParameters) return false;
            if (a.IsGenericParameter)
                return b.IsGenericParameter && a.GenericParameterPosition == b.GenericParameterPosition;
            if (a.IsArray)
            {
                return b.IsArray && a.GetArrayRank() == b.GetArrayRank()
                    && AreAlike(a.GetElementType()!, b.GetElementType()!);
            }
            if (!a.IsGenericType || !b.IsMadeFrom(a.GetGenericTypeDefinition())) return false;

            Type[] left = a.GetGenericArguments(), right = b.GetGenericArguments();
            for (int i = 0; i < left.Length; i++)
            {
                if (!AreAlike(left[i], right[i])) return false;
            }
            return true;
        }
    }
}
