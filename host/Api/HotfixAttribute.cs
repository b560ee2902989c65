using System;

namespace Tidelock
{
    /// <summary>Options of <see cref="HotfixAttribute"/>. The numbers are xLua's.</summary>
    [Flags]
    public enum HotfixFlag
    {
        /// <summary>None.</summary>
        Stateless = 0,

        /// <summary>Not supported, as in xLua.</summary>
        [Obsolete("Give an object state with `state` from the module 'xlua.util'.", true)]
        Stateful = 1,

        /// <summary>Has no effect: values are never boxed to save code.</summary>
        ValueTypeBoxing = 2,

        /// <summary>Leaves out the accessors of properties and indexers.</summary>
        IgnoreProperty = 4,

        /// <summary>Leaves out what is not public.</summary>
        IgnoreNotPublic = 8,

        /// <summary>Has no effect: no delegate stands between a method and its patch.</summary>
        Inline = 16,

        /// <summary>Has no effect: a patch always names its method.</summary>
        IntKey = 32,

        /// <summary>Has no effect.</summary>
        AdaptByDelegate = 64,

        /// <summary>Leaves out what the compiler wrote, such as the accessors of an auto-property.</summary>
        IgnoreCompilerGenerated = 128,

        /// <summary>Leaves out the code that <c>base(self)</c> needs where there is no JIT.</summary>
        NoBaseProxy = 256,

        /// <summary>Leaves out what Lua cannot replace, which would otherwise fail the build.</summary>
        IgnoreUnsupported = 512,
    }

    /// <summary>
    /// Has the build make methods replaceable from Lua: one member, those of a type, those of an assembly, or
    /// those of the types in a static list.
    /// </summary>
    [AttributeUsage(AttributeTargets.Assembly | HotfixIgnoreAttribute.Members | AttributeTargets.Field)]
    public sealed class HotfixAttribute : Attribute
    {
        /// <summary>Makes the mark.</summary>
        public HotfixAttribute(HotfixFlag flag = HotfixFlag.Stateless) => Flag = flag;

        /// <summary>Its options.</summary>
        public HotfixFlag Flag { get; }
    }

    /// <summary>Exempts a member or a type from a wider <see cref="HotfixAttribute"/>.</summary>
    [AttributeUsage(Members, Inherited = false)]
    public sealed class HotfixIgnoreAttribute : Attribute
    {
        internal const AttributeTargets Members = AttributeTargets.Class | AttributeTargets.Struct
            | AttributeTargets.Interface | AttributeTargets.Method | AttributeTargets.Constructor
            | AttributeTargets.Property | AttributeTargets.Event;
    }
}
