using System;

namespace Tidelock
{
    /// <summary>Where the code that joins Lua to a member comes from.</summary>
    public enum CodeMode
    {
        /// <summary>
        /// Emitted where there is a JIT; on .NET, generated code serves until a member is hot. Elsewhere as
        /// <see cref="Generated"/>.
        /// </summary>
        Automatic,

        /// <summary>
        /// What the source generator wrote, and reflection for the rest. Nothing is emitted.
        /// </summary>
        Generated,

        /// <summary>
        /// As <see cref="Generated"/>, but refuses what a stripped build with no JIT may lack, so that the
        /// Editor fails where the device would.
        /// </summary>
        Strict,

        /// <summary>Reflection, and generated code only for what reflection cannot do. It is slow.</summary>
        Reflection,
    }

    /// <summary>Chooses the <see cref="CodeMode"/> of this process. Any thread may use it.</summary>
    public static class LuaCode
    {
        private static readonly object Sync = new object();
        private static CodeMode mode;
        private static bool isSettled;

        /// <summary>
        /// Set it before the first <see cref="LuaEnv"/>, since environments share their code.
        /// </summary>
        /// <exception cref="InvalidOperationException">Another mode is in use already.</exception>
        public static CodeMode Mode
        {
            get => mode;
            set
            {
                if (value is < CodeMode.Automatic or > CodeMode.Reflection)
                    throw new ArgumentOutOfRangeException(nameof(Mode));
                lock (Sync)
                {
                    if (isSettled && value != mode)
                        throw new InvalidOperationException(
                            $"the mode {mode} is in use; set LuaCode.Mode before the first LuaEnv");
                    mode = value;
                }
            }
        }

        internal static CodeMode Settle()
        {
            lock (Sync) isSettled = true;
            return mode;
        }
    }
}
