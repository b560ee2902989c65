using System;

namespace Tidelock
{
    /// <summary>
    /// An error in Lua. Its message has one trace, with Lua and C# frames in order. If it began as a C#
    /// exception, that is its <see cref="Exception.InnerException"/>.
    /// </summary>
    public class LuaException : Exception
    {
        /// <summary>Makes an exception with a message.</summary>
        public LuaException(string message) : base(message)
        {
        }

        /// <summary>Makes an exception with a message and a cause.</summary>
        public LuaException(string message, Exception? innerException) : base(message, innerException)
        {
        }

        internal LuaException(string message, Exception? original, object? value) : base(message, original)
        {
            Value = value;
            BeganInLua = true;
        }

        /// <summary>
        /// What the script passed to <c>error</c>, such as a table. Null if that was a string.
        /// </summary>
        public object? Value { get; }

        internal bool BeganInLua { get; }
    }
}
