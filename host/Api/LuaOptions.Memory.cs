using System;

namespace Tidelock
{
    public sealed partial class LuaOptions
    {
        /// <summary>
        /// Tells whether an object that Lua holds is still of use, as a destroyed engine object is not. Lua
        /// lets go of those that fail. It is given objects of every type, often, so it must be quick.
        /// </summary>
        public Func<object, bool>? IsAlive { get; set; }
    }
}
