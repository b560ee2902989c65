using System;
using System.Collections.Generic;
using System.Reflection;
using Tidelock.ToLua;
using Tidelock.ZLua;

namespace Tidelock.Dialects
{
    /// <summary>
    /// Puts marshalling attributes into words for core/lua/tidelock.marshalling.lua: a line for each
    /// overload, with its result and then each parameter, as in <c>Bytes;-;UnpackedValues:X,Y</c>.
    /// </summary>
    internal static class MarshalPlan
    {
        private const string Usual = "-";

        public static string? OfMember(Type type, string name, bool isStatic)
        {
            // A name such as Move(int) has picked some of the overloads already.
            int end = name.IndexOfAny(new[] { '(', '<' });
            FindFlags flags = FindFlags.Marked | (isStatic ? FindFlags.Static : 0);
            Member member =
                Members.Find(TypeRegistry.Of(type), end < 0 ? name : name.Substring(0, end), flags);

            var lines = new List<string>();
            if (member.Getter is { Problem: null } getter) lines.Add(OfValue(getter, name));
            foreach (HostMethod overload in member.Methods)
            {
                if (overload is { Problem: null, Member: MethodBase method }) lines.Add(OfMethod(method));
            }
            return lines.Exists(line => line.Trim('-', ';').Length > 0) ? string.Join("\n", lines) : null;
        }

        public static string? OfDelegate(Type type, bool hasCells)
        {
            MethodInfo invoke = type.GetMethod("Invoke")!;
            bool sendsStrings = Marks.Find<LuaByteBufferAttribute>(type) != null;
            var slots = new List<string>();
            foreach (ParameterInfo parameter in invoke.GetParameters())
            {
                Type passed = parameter.ParameterType;
                slots.Add(!passed.IsByRef ? OfSlot(parameter, passed, sendsStrings)
                    : !hasCells ? (parameter.IsOut && !parameter.IsIn ? "absent" : Usual)
                    : parameter.IsOut == parameter.IsIn ? "ref"
                    : parameter.IsOut ? "out"
                    : nameof(LuaMarshalType.OpaqueValue));
            }
            string result = OfInput(invoke.ReturnParameter, invoke.ReturnType);
            if (result == Usual && slots.TrueForAll(slot => slot is Usual or "absent")) return null;
            slots.Insert(0, invoke.ReturnType == typeof(void) ? "void" : result);
            return string.Join(";", slots);
        }

        private static string OfValue(HostMethod getter, string name)
        {
            MemberInfo? source = getter.Member is MethodInfo accessor
                ? Array.Find(accessor.DeclaringType!.GetProperties(), property => property.Name == name)
                : getter.Member;
            if (source == null) return Usual;
            string slot =
                OfSlot(source, getter.Result.Type, Marks.Find<LuaByteBufferAttribute>(source) != null);

            // A read gives one value.
            return IsUnpacked(slot) ? Usual : slot;
        }

        private static string OfMethod(MethodBase method)
        {
            var slots = new List<string>
            {
                method is MethodInfo info
                    ? OfSlot(info.ReturnParameter, info.ReturnType,
                        Marks.Find<LuaByteBufferAttribute>(info) != null)
                    : Usual,
            };
            foreach (ParameterInfo parameter in method.GetParameters())
                slots.Add(OfInput(parameter, parameter.ParameterType));
            return string.Join(";", slots);
        }

        // The core already takes a string for bytes, and a table for a struct.
        private static string OfInput(ParameterInfo parameter, Type type) =>
            OfSlot(parameter, type, false) is var slot && IsUnpacked(slot) ? slot : Usual;

        private static bool IsUnpacked(string slot) =>
            slot.StartsWith(nameof(LuaMarshalType.UnpackedValues), StringComparison.Ordinal);

        private static string OfSlot(ICustomAttributeProvider target, Type type, bool sendsStrings)
        {
            if (sendsStrings && type == typeof(byte[])) return nameof(LuaMarshalType.Bytes);
            Type plain = Nullable.GetUnderlyingType(type) ?? type;
            var mark = Marks.Find<LuaMarshalAsAttribute>(target) ?? Marks.Find<LuaMarshalAsAttribute>(plain);
            switch (mark?.LuaMarshalType)
            {
                case LuaMarshalType.Bytes when type == typeof(byte[]):
                case LuaMarshalType.UserData when type == typeof(string):
                case LuaMarshalType.OpaqueValue:
                    return mark.LuaMarshalType.ToString();
                case LuaMarshalType.Table when plain.IsValueType:
                case LuaMarshalType.UnpackedValues when type.IsValueType && plain == type:
                    return mark.Members is { Length: > 0 } members
                        ? mark.LuaMarshalType + ":" + string.Join(",", members)
                        : throw new InvalidOperationException(
                            $"LuaMarshalAs({mark.LuaMarshalType}) on {target} needs Members");
                default:
                    return Usual;
            }
        }
    }
}
