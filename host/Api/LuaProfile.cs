namespace Tidelock
{
    /// <summary>Where scripts spent their time and memory, and what they called in C#. Immutable.</summary>
    public sealed class LuaProfile
    {
        private readonly string text;
        private readonly string speedscope;

        internal LuaProfile(string text, string speedscope)
        {
            this.text = text;
            this.speedscope = speedscope;
        }

        /// <summary>Tables of the costliest functions, lines and members.</summary>
        public override string ToString() => text;

        /// <summary>The whole profile, as JSON that speedscope opens.</summary>
        public string ToSpeedscope() => speedscope;
    }

    public partial class LuaEnv
    {
        /// <summary>Starts to sample whatever Lua runs.</summary>
        /// <exception cref="LuaException">It is running already, or the engine has no profiler.</exception>
        public void StartProfile() => host.Call<bool, Nothing>(Builtin.Profile, true);

        /// <summary>Stops sampling.</summary>
        /// <exception cref="LuaException">It is not running.</exception>
        public LuaProfile StopProfile()
        {
            object[] reports = host.CallValues(null, Builtin.Profile, new object[] { false });
            return new LuaProfile((string)reports[0], (string)reports[1]);
        }
    }
}
