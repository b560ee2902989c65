using System;

namespace Tidelock.ZLua
{
    /// <summary>An error in Lua, in the ZLua dialect.</summary>
    public sealed class LuaScriptException : LuaException
    {
        /// <summary>Makes an exception with a message, and perhaps a cause.</summary>
        public LuaScriptException(string message, Exception? innerException = null)
            : base(message, innerException)
        {
        }

        internal LuaScriptException(string message, Exception? cause, object? value)
            : base(message, cause, value)
        {
        }
    }

    internal sealed class ZLuaFront : Front
    {
        public override int Option => 1 << 17;

        public override LuaException Failure(string message, Exception? cause, object? value) =>
            new LuaScriptException(message, cause, value);
    }
}
