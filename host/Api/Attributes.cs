// The marks that the source generator reads: xLua's, and on an assembly, ours. They are for builds with no
// JIT. With one, every member is bound when it is first used, marked or not.
using System;

namespace Tidelock
{
    /// <summary>Options of <see cref="LuaCallCSharpAttribute"/>.</summary>
    public enum GenFlag
    {
        /// <summary>None.</summary>
        No = 0,

        /// <summary>The same as <see cref="GCOptimizeAttribute"/>.</summary>
        GCOptimize = 1,
    }

    /// <summary>Options of <see cref="GCOptimizeAttribute"/>.</summary>
    [Flags]
    public enum OptimizeFlag
    {
        /// <summary>None.</summary>
        Default = 0,

        /// <summary>Has no effect: a struct reaches Lua as a userdata.</summary>
        PackAsTable = 1,
    }

    /// <summary>
    /// A mark for a type, or for a static list of types. On an assembly, it is for the types that it names.
    /// </summary>
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public abstract class ExportMarkAttribute : Attribute
    {
        private protected ExportMarkAttribute(params Type[] types) => Types = types;

        /// <summary>On an assembly: these types.</summary>
        public Type[] Types { get; }

        /// <summary>On an assembly: the public types in this namespace and those within it.</summary>
        public string? Namespace { get; set; }

        /// <summary>On an assembly: the public types of the assembly with this simple name.</summary>
        public string? Assembly { get; set; }
    }

    /// <summary>
    /// Marks types that Lua uses. On a method, it marks the generic methods that its body calls. On an
    /// internal static class, it also lets Lua use the extension methods.
    /// </summary>
    public sealed class LuaCallCSharpAttribute : ExportMarkAttribute
    {
        /// <summary>Makes the mark.</summary>
        public LuaCallCSharpAttribute(GenFlag flag = GenFlag.No) => Flag = flag;

        /// <summary>Makes the mark, for an assembly.</summary>
        public LuaCallCSharpAttribute(params Type[] types) : base(types)
        {
        }

        /// <summary>Its options.</summary>
        public GenFlag Flag { get; }
    }

    /// <summary>Marks delegates and interfaces that Lua implements.</summary>
    public sealed class CSharpCallLuaAttribute : ExportMarkAttribute
    {
        /// <summary>Makes the mark.</summary>
        public CSharpCallLuaAttribute(params Type[] types) : base(types)
        {
        }
    }

    /// <summary>
    /// Marks types to keep whole, private members too, for Lua to use by reflection. On an internal static
    /// class, it also lets Lua use the extension methods.
    /// </summary>
    public sealed class ReflectionUseAttribute : ExportMarkAttribute
    {
        /// <summary>Makes the mark.</summary>
        public ReflectionUseAttribute(params Type[] types) : base(types)
        {
        }
    }

    /// <summary>
    /// Marks types or members to generate no code for, or a static list of members. It does not hide them
    /// from scripts.
    /// </summary>
    public sealed class BlackListAttribute : ExportMarkAttribute
    {
        /// <summary>Makes the mark.</summary>
        public BlackListAttribute(params Type[] types) : base(types)
        {
        }
    }

    /// <summary>
    /// Keeps a struct's layout in a build with no JIT, as any other mark does. With that, every struct with
    /// no references crosses with no garbage.
    /// </summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class GCOptimizeAttribute : Attribute
    {
        /// <summary>Makes the mark.</summary>
        public GCOptimizeAttribute(OptimizeFlag flag = OptimizeFlag.Default) => Flag = flag;

        /// <summary>Its options.</summary>
        public OptimizeFlag Flag { get; }
    }

    /// <summary>Has no effect: a struct crosses whole, with its private fields.</summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class AdditionalPropertiesAttribute : Attribute
    {
    }

    /// <summary>
    /// Marks a static dictionary of members to bind by reflection instead of generated code.
    /// </summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class DoNotGenAttribute : Attribute
    {
    }

    /// <summary>
    /// What a marked list held when <c>tidelock expand</c> ran it. That command writes these.
    /// </summary>
    [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
    [System.Diagnostics.Conditional("TIDELOCK_KEEP_EXPANDED_LISTS")]
    public sealed class ExpandedListAttribute : Attribute
    {
        /// <summary>Makes the mark.</summary>
        public ExpandedListAttribute(string mark, string list, params string[] entries)
        {
            Mark = mark;
            List = list;
            Entries = entries;
        }

        /// <summary>The name of the list's attribute, such as LuaCallCSharp.</summary>
        public string Mark { get; }

        /// <summary>The full name of the field or property.</summary>
        public string List { get; }

        /// <summary>Types as reflection names them; for a member, a space and its name follow.</summary>
        public string[] Entries { get; }
    }
}
