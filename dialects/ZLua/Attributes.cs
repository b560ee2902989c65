using System;
using System.Reflection;

namespace Tidelock.ZLua
{
    /// <summary>The form in which Lua sees a value.</summary>
    public enum LuaMarshalType
    {
        /// <summary>Its usual one.</summary>
        Default,

        /// <summary>A <c>string</c> stays a C# object.</summary>
        UserData,

        /// <summary>A <c>byte[]</c> is a Lua string.</summary>
        Bytes,

        /// <summary>A handle, for <c>zlua.get_opaquevalue</c>.</summary>
        OpaqueValue,

        /// <summary>A struct is one argument or result for each of the listed members.</summary>
        UnpackedValues,

        /// <summary>A struct is a table of the listed members.</summary>
        Table,
    }

    /// <summary>Gives a method another name in Lua, in place of its own.</summary>
    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class LuaAliasAttribute : LuaNameAttribute
    {
        /// <summary>Methods that end up with one name are overloads.</summary>
        public LuaAliasAttribute(string alias) => Alias = alias;

        /// <summary>The name in Lua.</summary>
        public string Alias { get; }

        internal override string? NameOf(MemberInfo member) => Alias ?? member.Name;
    }

    /// <summary>Chooses the form of one value, or of every value of a type.</summary>
    [AttributeUsage(AttributeTargets.Parameter | AttributeTargets.ReturnValue | AttributeTargets.Field
        | AttributeTargets.Property | AttributeTargets.Class | AttributeTargets.Struct)]
    public sealed class LuaMarshalAsAttribute : Attribute
    {
        /// <summary>A form that does not suit the type is ignored.</summary>
        public LuaMarshalAsAttribute(LuaMarshalType luaMarshalType = LuaMarshalType.Default) =>
            LuaMarshalType = luaMarshalType;

        /// <summary>The form.</summary>
        public LuaMarshalType LuaMarshalType { get; }

        /// <summary>The fields or properties of a table or of unpacked values.</summary>
        public string[]? Members { get; set; }
    }

    /// <summary>Lists a type's extension classes. Lua finds public ones with or without it.</summary>
    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Interface,
        AllowMultiple = true, Inherited = false)]
    public sealed class LuaExtensionAttribute : Attribute
    {
        /// <summary>Lists the classes.</summary>
        public LuaExtensionAttribute(params Type[]? extensionTypes) =>
            ExtensionTypes = extensionTypes ?? Type.EmptyTypes;

        /// <summary>The static classes that have the extension methods.</summary>
        public Type[] ExtensionTypes { get; }
    }
}
