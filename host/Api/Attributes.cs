// xLua's marks, so that code that has them compiles. They are for builds with no JIT. With one, every member
// is bound when it is first used, marked or not.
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
    /// Marks a type that Lua uses, or a static list of such types. On an internal static class, it lets Lua
    /// use the extension methods.
    /// </summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class LuaCallCSharpAttribute : Attribute
    {
        /// <summary>Makes the mark.</summary>
        public LuaCallCSharpAttribute(GenFlag flag = GenFlag.No) => Flag = flag;

        /// <summary>Its options.</summary>
        public GenFlag Flag { get; }
    }

    /// <summary>Marks a delegate or interface that Lua implements, or a static list of them.</summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class CSharpCallLuaAttribute : Attribute
    {
    }

    /// <summary>
    /// Marks a type that Lua uses by reflection, or a static list of such types. On an internal static class,
    /// it lets Lua use the extension methods.
    /// </summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class ReflectionUseAttribute : Attribute
    {
    }

    /// <summary>
    /// Marks a member to generate no code for, or a static list of them. It does not hide it from scripts.
    /// </summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class BlackListAttribute : Attribute
    {
    }

    /// <summary>
    /// Has no effect: every enum, and every struct with no references, crosses with no garbage.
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

    /// <summary>Marks a static list of members to bind by reflection instead of generated code.</summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class DoNotGenAttribute : Attribute
    {
    }
}
