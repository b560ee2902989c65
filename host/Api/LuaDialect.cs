using System;

namespace Tidelock
{
    /// <summary>Whose names and habits an environment's scripts use.</summary>
    public enum LuaDialect
    {
        /// <summary>xLua's, which are Tidelock's own: <c>CS.Game.Unit()</c>.</summary>
        XLua,

        /// <summary>ToLua's: <c>Game.Unit.New()</c>. Its C# side is in <c>Tidelock.ToLua</c>.</summary>
        ToLua,

        /// <summary>
        /// ZLua's: <c>CSharp.Game['Game.Unit']()</c>. Its C# side is in <c>Tidelock.ZLua</c>.
        /// </summary>
        ZLua,
    }

    public sealed partial class LuaOptions
    {
        private LuaDialect dialect;

        /// <summary><see cref="LuaDialect.XLua"/> by default, which alone can have a sandbox.</summary>
        public LuaDialect Dialect
        {
            get => dialect;
            set => dialect = Enum.IsDefined(typeof(LuaDialect), value)
                ? value
                : throw new ArgumentOutOfRangeException(nameof(Dialect));
        }

        internal LuaOptions In(LuaDialect chosen)
        {
            var copy = (LuaOptions)MemberwiseClone();
            copy.Dialect = chosen;
            return copy;
        }
    }
}
