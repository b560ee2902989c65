using System;
using Tidelock;

namespace Fixtures
{
    /// <summary>Calls into Lua, for counting what those calls allocate.</summary>
    public static class Callers
    {
        public static Action Numbers(Func<int, double, long> function) => () => function(1, 0.5);
        public static Action Enum(Func<Team, Team> function) => () => function(Team.Blue);
        public static Action Struct(Func<Vec3, Vec3> function) => () => function(new Vec3(1, 2, 3));
        public static Action String(Func<string, string> function) => () => function("fire_ball");
        public static Action Object(Func<Unit, Unit> function, Unit unit) => () => function(unit);
        public static Action Function(LuaFunction function) => () => function.Func<int, int, int>(1, 2);
        public static Action Table(LuaTable table) => () => table.Set("count", table.Get<int>("count") + 1);
        public static Action Interface(ICounter counter) => () => counter.Count = counter.Next();

        /// <summary>
        /// Managed bytes that <paramref name="turns"/> calls allocate, after as many have warmed up.
        /// </summary>
        public static long SteadyBytes(Action call, int turns)
        {
            Action loop = () => { for (int i = 0; i < turns; i++) call(); };
            loop();
            // A runtime may allocate once while it recompiles; a cost per call shows in every round.
            long least = long.MaxValue;
            for (int round = 0; round < 3; round++) least = Math.Min(least, Heap.BytesAllocatedBy(loop));
            return least;
        }
    }
}
