using System;
using System.Reflection;

namespace Tidelock.ToLua
{
    /// <summary>Hides a member from scripts.</summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class NoToLuaAttribute : LuaNameAttribute
    {
        internal override string? NameOf(MemberInfo member) => null;
    }

    /// <summary>Gives a method another name in Lua, in place of its own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class LuaRenameAttribute : LuaNameAttribute
    {
        /// <summary>The name in Lua.</summary>
        public string? Name { get; set; }

        internal override string? NameOf(MemberInfo member) => Name ?? member.Name;
    }

    /// <summary>
    /// Has the <c>byte[]</c> of a member, or those a delegate passes, reach Lua as strings.
    /// </summary>
    [AttributeUsage(AttributeTargets.All)]
    public sealed class LuaByteBufferAttribute : Attribute
    {
    }
}
