using System;

namespace Tidelock
{
    /// <summary>
    /// The C# side of a dialect, as a host sees it. The host owns it. With any front a <c>byte[]</c> reaches
    /// Lua as an array, and an <see cref="IByteString"/> as a string.
    /// </summary>
    internal abstract class Front
    {
        /// <summary>Its TL_OPTION_ flag.</summary>
        public abstract int Option { get; }

        /// <summary>Null for the default dialect.</summary>
        public static Front? Open(Host host, LuaOptions options)
        {
            if (options.Dialect == LuaDialect.XLua) return null;
            Dialects.Services.Keep();
            if (options.Sandbox != null)
            {
                throw new NotSupportedException(
                    $"the {options.Dialect} dialect cannot have a sandbox: its library reaches all of C#");
            }
            return options.Dialect == LuaDialect.ToLua
                ? new ToLua.ToLuaFront(host, options.IsAlive)
                : new ZLua.ZLuaFront();
        }

        /// <summary>Disposes a new host and throws, if its front's Lua failed.</summary>
        public static Host CheckStarted(Host host)
        {
            var globals = new LuaTable(host, (int)Builtin.Globals);
            if (globals.GetInPath<string?>("tidelock.dialect_failure") is not string failure) return host;
            host.Dispose();
            throw host.Front!.Failure("the dialect cannot start: " + failure, null, null);
        }

        /// <summary>Takes ownership of a new reference, if the dialect has a class for its kind.</summary>
        public virtual LuaBase? Wrap(int reference, Kind kind) => null;

        /// <summary>The value for TL_TAG_BYTE_BUFFER.</summary>
        public virtual object WrapBytes(byte[] bytes) => bytes;

        /// <summary>Whether an object reaches Lua as nil.</summary>
        public virtual bool IsNull(object value) => false;

        public abstract LuaException Failure(string message, Exception? cause, object? value);
    }
}
