using System;

namespace Tidelock
{
    /// <summary>Settings for a new <see cref="LuaEnv"/>, which copies them.</summary>
    public sealed partial class LuaOptions
    {
        private long memoryLimit;
        private TimeSpan timeLimit;
        private TimeSpan lockTimeout = TimeSpan.FromSeconds(30);
        private Func<double> clock = Scheduler.RealTime;
        private Action<string> print = line => Console.Out.WriteLine(line);

        /// <summary>The most bytes that Lua may allocate, or 0 for no limit.</summary>
        public long MemoryLimit
        {
            get => memoryLimit;
            set =>
                memoryLimit = value >= 0 ? value : throw new ArgumentOutOfRangeException(nameof(MemoryLimit));
        }

        /// <summary>
        /// How long one call from C# may run, with all that it calls, or zero for no limit. An overdue call
        /// throws a <see cref="LuaException"/> whose inner exception is a <see cref="TimeoutException"/>.
        /// </summary>
        public TimeSpan TimeLimit
        {
            get => timeLimit;
            set => timeLimit = value == System.Threading.Timeout.InfiniteTimeSpan ? TimeSpan.Zero
                : value >= TimeSpan.Zero ? value
                : throw new ArgumentOutOfRangeException(nameof(TimeLimit));
        }

        /// <summary>
        /// The C# that scripts may use, or null for all of it. A sandbox also takes away Lua's ways to files,
        /// processes and bytecode. It implies no <see cref="MemoryLimit"/> or <see cref="TimeLimit"/>.
        /// </summary>
        public LuaSandbox? Sandbox { get; set; }

        /// <summary>
        /// Whether invalid UTF-8 from Lua, and lone surrogates from C#, become U+FFFD instead of an error.
        /// </summary>
        public bool SubstituteInvalidText { get; set; }

        /// <summary>
        /// How long a thread waits for another to leave the environment, before it gets a
        /// <see cref="TimeoutException"/>. 30 seconds by default;
        /// <see cref="System.Threading.Timeout.InfiniteTimeSpan"/> waits for ever.
        /// </summary>
        public TimeSpan LockTimeout
        {
            get => lockTimeout;
            set => lockTimeout = value >= TimeSpan.Zero || value == System.Threading.Timeout.InfiniteTimeSpan
                ? value
                : throw new ArgumentOutOfRangeException(nameof(LockTimeout));
        }

        /// <summary>
        /// Gives the time in seconds, from any origin, for timers and waits. By default it is real time. A
        /// game's own clock makes them pause and scale with the game.
        /// </summary>
        public Func<double> Clock
        {
            get => clock;
            set => clock = value ?? throw new ArgumentNullException(nameof(Clock));
        }

        /// <summary>
        /// Gets each error that has no caller to go to: that of a timer, or of a script's own coroutine after
        /// it has waited. If this is null, they go to <see cref="Print"/>.
        /// </summary>
        public Action<LuaException>? UnhandledError { get; set; }

        /// <summary>Gets each line that a script prints. By default it writes to the console.</summary>
        public Action<string> Print
        {
            get => print;
            set => print = value ?? throw new ArgumentNullException(nameof(Print));
        }
    }
}
