using System;
using System.Reflection;

namespace Tidelock.Generated
{
    /// <summary>
    /// Refuses what a stripped build with no JIT may lack: all that the generated roots do not keep. Such a
    /// build often has more, by the luck of what its C# uses.
    /// </summary>
    internal static class Strictness
    {
        public static Type Admit(Type type) =>
            TypeRegistry.Of(type).Id < (int)Kind.Enum || type.HasElementType || IsKept(type)
                ? type
                : throw Refusal(type.ToString(), "mark it [LuaCallCSharp] or [ReflectionUse]");

        /// <summary>For a method that has no generated thunk.</summary>
        public static void Admit(HostMethod method)
        {
            if (method.Member != null && Woven.StandInAttribute.IsWovenIn(method.Member)) return;
            if (method.Member is MethodInfo { IsGenericMethod: true } generic
                && !IsShared(generic.GetGenericArguments()))
                throw Refusal(method.NameWithTypeArguments, ReflectedThunk.InstantiationAdvice);
            if (method.Owner.Type.IsArray
                || (method.Member == null ? IsKept(method.Owner.Type) : IsKept(method.Member)))
                return;
            if (method.Member is MethodInfo { IsVirtual: true, IsPublic: true } overriding
                && (IsKept(overriding.GetBaseDefinition()) || ImplementsKeptInterface(method)))
                return;
            string mark = method.Member == null || IsPublic(method.Member)
                ? "[LuaCallCSharp]"
                : "[ReflectionUse]";
            throw Refusal(method.ToString(), $"mark {method.Owner} {mark}");
        }

        public static bool IsKept(MemberInfo member) => IsKept(member.DeclaringType!, !IsPublic(member));

        /// <summary>Whether these type arguments run the code that all reference types share.</summary>
        public static bool IsShared(Type[] arguments) =>
            Array.TrueForAll(arguments, type => !type.IsValueType);

        private static bool IsKept(Type type, bool withPrivate = false)
        {
            if (!withPrivate && Array.IndexOf(Roots.Essentials, type) >= 0) return true;
            if (ExportIndex.Of(type).Exists(export => !withPrivate || export.KeepsPrivateMembers))
                return true;
            return type.IsConstructedGenericType && IsShared(type.GenericTypeArguments)
                && IsKept(type.GetGenericTypeDefinition(), withPrivate);
        }

        // Where the class's own method is stripped, the search for it goes on to the interface's.
        private static bool ImplementsKeptInterface(HostMethod method) => Array.Exists(
            method.Owner.Type.GetInterfaces(),
            contract => IsKept(contract) && Array.Exists(
                contract.GetMethods(),
                each => each.Name == method.Name
                    && Members.HaveSameSignature(MethodRegistry.Of(each), method)));

        private static bool IsPublic(MemberInfo member) =>
            member is FieldInfo { IsPublic: true } or MethodBase { IsPublic: true };

        private static Exception Refusal(string what, string advice) =>
            new NotSupportedException($"strict mode: a build with no JIT may lack {what}; {advice}");
    }
}
