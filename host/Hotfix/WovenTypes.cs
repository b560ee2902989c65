using System;
using System.Collections.Generic;
using System.Reflection;
using Tidelock.Woven;

namespace Tidelock
{
    /// <summary>tl_Weaving.</summary>
    internal enum Weaving
    {
        Unmarked,
        Missed,
        Done,
    }

    /// <summary>
    /// Finds what the weaver added to a type. Everywhere in the host and the core, a woven method is known by
    /// its original: the stand-in that runs its body. Any thread may use it.
    /// </summary>
    internal static class WovenTypes
    {
        public const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public
            | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        public static Weaving StateOf(Type type)
        {
            if (type.IsDefined(typeof(WovenAttribute), false)) return Weaving.Done;
            bool isMarked = IsMarked(type) || Array.Exists(type.GetMembers(Declared), IsMarkedCode);
            return isMarked ? Weaving.Missed : Weaving.Unmarked;
        }

        /// <summary>
        /// The originals of a name, or else those of explicit implementations that end in it.
        /// </summary>
        public static Member Originals(HostType type, string name)
        {
            var named = new List<HostMethod>();
            var implementing = new List<HostMethod>();
            foreach (MethodInfo method in type.Type.GetMethods(Declared))
            {
                if (StandInAttribute.Of(method) is not { Role: not StandInRole.Base } mark) continue;
                if (mark.Name == name) named.Add(MethodRegistry.Of(method, type));
                else if (mark.Name.EndsWith("." + name, StringComparison.Ordinal) && mark.Name != ".ctor")
                    implementing.Add(MethodRegistry.Of(method, type));
            }
            return Member.Of(named.Count > 0 ? named : implementing);
        }

        /// <summary>The static field that a woven method checks. Instantiations share one.</summary>
        public static FieldInfo SlotOf(HostMethod original)
        {
            Type slots = original.Owner.Type.GetCustomAttribute<WovenAttribute>(inherit: false)!.Slots;
            return slots.GetField(WovenNames.Slot(StandInAttribute.Of(original.Member!)!.Slot), Declared)!;
        }

        private static bool IsMarked(MemberInfo member) => member.IsDefined(typeof(HotfixAttribute), false);

        private static bool IsMarkedCode(MemberInfo member) => member is MethodBase && IsMarked(member);
    }
}
