// What the weaver leaves in an assembly for the host to find. No user writes these.
using System;
using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Tidelock.Generated;

namespace Tidelock.Woven
{
    /// <summary>
    /// Marks a woven type, and its assembly too so that a trimmer keeps the type with all its members: a
    /// patch may use any.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true, Inherited = false)]
    public sealed class WovenAttribute : Attribute
    {
        internal readonly Type Slots;

        /// <summary>
        /// <paramref name="slots"/> has a static field for each method, named by its number.
        /// </summary>
        public WovenAttribute(
            [DynamicallyAccessedMembers(Roots.AllMembers)] Type type,
            [DynamicallyAccessedMembers(Roots.AllMembers)] Type slots) => Slots = slots;
    }

    /// <summary>
    /// Marks a method that the weaver added for Lua to call. It has the signature of the method that it
    /// stands for, and Lua knows it by that one's name.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class StandInAttribute : PreserveAttribute
    {
        internal readonly string Name;
        internal readonly StandInRole Role;
        internal readonly int Slot;

        /// <summary>Makes the mark.</summary>
        public StandInAttribute(string name, int role, int slot)
        {
            Name = name;
            Role = (StandInRole)role;
            Slot = slot;
        }

        internal static bool IsWovenIn(MemberInfo member) =>
            member.Name.StartsWith(WovenNames.Prefix, StringComparison.Ordinal);

        internal static StandInAttribute? Of(MemberInfo member) =>
            IsWovenIn(member) ? member.GetCustomAttribute<StandInAttribute>(inherit: false) : null;
    }
}
