using System;
using System.Collections.Concurrent;
using System.Reflection;

namespace Tidelock
{
    /// <summary>The base of the dialects' attributes that hide or rename a member.</summary>
    public abstract class LuaNameAttribute : Attribute
    {
        private protected LuaNameAttribute()
        {
        }

        /// <summary>What scripts call the member, or null if they do not see it.</summary>
        internal abstract string? NameOf(MemberInfo member);
    }

    /// <summary>Finds the names that those attributes give. Any thread may use it.</summary>
    internal static class MemberNames
    {
        private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public
            | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        private static readonly ConcurrentDictionary<Type, bool> Marked =
            new ConcurrentDictionary<Type, bool>();

        public static bool HasMarks(Type type) => Marked.GetOrAdd(type, each =>
            !Assemblies.IsLibrary(each.Assembly)
            && Array.Exists(each.GetMembers(Declared), member =>
                Marks.Find<LuaNameAttribute>(member) != null));

        /// <summary>Null for a member that is hidden.</summary>
        public static string? Of(MemberInfo member) =>
            HasMarks(member.DeclaringType!) && Marks.Find<LuaNameAttribute>(member) is { } mark
                ? mark.NameOf(member)
                : member.Name;
    }

    internal static class Marks
    {
        /// <summary>Null also where another attribute of the target cannot be loaded.</summary>
        public static T? Find<T>(ICustomAttributeProvider target) where T : Attribute
        {
            try
            {
                return target.IsDefined(typeof(T), false)
                    ? (T)target.GetCustomAttributes(typeof(T), false)[0]
                    : null;
            }
            catch (Exception exception) when (exception.IsLoadFailure() || exception is NotSupportedException)
            {
                return null;
            }
        }
    }
}
