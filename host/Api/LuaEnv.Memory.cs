using System;

namespace Tidelock
{
    public partial class LuaEnv
    {
        private const long NanosecondsPerTick = 100;

        /// <summary>
        /// <see cref="Tick()"/>, and then up to about <paramref name="gcBudget"/> of the work that Lua's
        /// collector would soon do in the middle of a script. Call it once a frame.
        /// </summary>
        public void Tick(TimeSpan gcBudget)
        {
            if (gcBudget < TimeSpan.Zero) throw new ArgumentOutOfRangeException(nameof(gcBudget));
            long nanoseconds = Math.Min(gcBudget.Ticks, TimeSpan.TicksPerDay) * NanosecondsPerTick;
            if (nanoseconds == 0) GC();
            else host.Call<string, long, Nothing>(Builtin.Memory, "tick", nanoseconds);
            host.Scheduler.Tick();
        }

        /// <summary>
        /// Frees cycles that run through both heaps, such as a button whose Lua listener uses the button. It
        /// collects both heaps in full, so call it where a pause is welcome, as between scenes.
        /// </summary>
        /// <returns>How many C# objects Lua has let go of.</returns>
        public int CollectCycles()
        {
            UnderGate(host.Failures.Forget);
            return host.CallMemory<int>("cycles");
        }

        /// <summary>Collects both heaps, and counts what is left in Lua's by what holds it.</summary>
        public LuaSnapshot TakeSnapshot() => new LuaSnapshot(host.CallMemory<object>("snapshot"));

        /// <summary>Collects both heaps, and finds what keeps a C# object or Lua value alive.</summary>
        /// <returns>
        /// A path such as <c>_G.hud.onClose -> function hud.lua:12 -> upvalue view -> Panel</c>, or null.
        /// </returns>
        public string? FindHolder(object value) =>
            host.CallMemory<string?>("holder", value ?? throw new ArgumentNullException(nameof(value)));

        /// <summary>
        /// <see cref="Dispose()"/>, and lists the Lua callbacks that C# still holds, which would now throw.
        /// It collects the managed heap to tell.
        /// </summary>
        /// <param name="leftovers">
        /// Lines such as <c>function hud.lua:12, held by static Hub.Ticked</c>.
        /// </param>
        public void Dispose(out string[] leftovers)
        {
            var found = new Leftovers();
            try
            {
                UnderGate(() => found.Note(host));
            }
            catch (Exception exception)
                when (exception is ObjectDisposedException or TimeoutException or LuaException)
            {
                // Closing must succeed, even if the environment is closed, stuck or out of memory.
            }
            Dispose();
            leftovers = found.List();
        }
    }
}
