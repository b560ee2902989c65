using System;

namespace Tidelock
{
    public partial class LuaEnv
    {
        /// <summary>
        /// In xLua this gives a hidden type the members of a public one. Here an object always shows those
        /// of its base types and interfaces, so it only checks its arguments.
        /// </summary>
        /// <param name="type">The public type.</param>
        /// <param name="alias">The full name of the hidden type.</param>
        public void Alias(Type type, string alias)
        {
            if (type == null) throw new ArgumentNullException(nameof(type));
            if (alias == null) throw new ArgumentNullException(nameof(alias));
        }
    }
}
