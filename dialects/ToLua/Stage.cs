using System;

namespace Tidelock.ToLua
{
    /// <summary>
    /// Calls that are made a step at a time. Their values wait in a Lua table, in place of Lua's stack, so
    /// the core converts each as it does any other, with no boxing. A step that fails ends its call. One
    /// thread at a time may have calls under way.
    /// </summary>
    internal sealed class Stage
    {
        private readonly Tidelock.LuaTable values;
        private readonly Tidelock.LuaFunction caller;
        private Call[] calls = new Call[8];
        private int thread;

        public Stage(Tidelock.LuaTable values, Tidelock.LuaFunction caller)
        {
            this.values = values;
            this.caller = caller;
        }

        /// <summary>How many calls have begun and not ended.</summary>
        public int Depth { get; private set; }

        public bool IsCalling(LuaBase function) => Depth > 0 && calls[Depth - 1].Function == (object)function;

        public void Begin(LuaBase function)
        {
            _ = function.LiveReference;
            int self = Environment.CurrentManagedThreadId;
            int owner = System.Threading.Interlocked.CompareExchange(ref thread, self, 0);
            if (owner != 0 && owner != self)
                throw new InvalidOperationException("another thread is between BeginPCall and EndPCall");
            if (Depth == calls.Length) Array.Resize(ref calls, 2 * Depth);
            int start = Depth > 0 ? calls[Depth - 1].Start + calls[Depth - 1].Used : 0;
            calls[Depth++] = new Call { Function = function, Start = start, Results = -1 };
        }

        public void Push<T>(LuaBase function, T value)
        {
            ref Call call = ref Current(function, "Push", hasRun: false);
            call.HoldsObjects |= !typeof(T).IsPrimitive;
            try
            {
                values.Set<long, T>(call.Start + ++call.Used, value);
            }
            catch
            {
                End(function);
                throw;
            }
        }

        public void Run(LuaBase function)
        {
            Call call = Current(function, "PCall", hasRun: false);
            int depth = Depth;
            try
            {
                call.Results = caller.Func<LuaBase, int, int, int>(function, call.Start, call.Used);
            }
            catch
            {
                Unwind(depth - 1);
                throw;
            }

            // C# that the function called may have left calls of its own unfinished.
            Unwind(depth);
            call.HoldsObjects |= call.Results < 0;
            call.Results = Math.Abs(call.Results);
            call.Used = Math.Max(call.Used, call.Results);
            calls[depth - 1] = call;
        }

        public T Next<T>(LuaBase function)
        {
            ref Call call = ref Current(function, "Check", hasRun: true);
            int number = ++call.Read;
            try
            {
                // Nothing is ever kept at 0.
                return values.Get<long, T>(number <= call.Results ? call.Start + number : 0);
            }
            catch (LuaException exception)
            {
                End(function);
                throw new LuaException($"bad result #{number}: {exception.Message}",
                    exception.InnerException);
            }
        }

        /// <summary>Does nothing if the call has already ended.</summary>
        public void End(LuaBase function)
        {
            if (IsCalling(function)) Unwind(Depth - 1);
        }

        private void Unwind(int depth)
        {
            while (Depth > depth)
            {
                Call call = calls[--Depth];
                calls[Depth] = default;
                try
                {
                    // False, unlike nil, keeps the entry, which makes the next write quicker.
                    for (int i = 1; call.HoldsObjects && i <= call.Used && !values.Host.IsClosed; i++)
                        values.Set<long, bool>(call.Start + i, false);
                }
                finally
                {
                    if (Depth == 0) thread = 0;
                }
            }
        }

        private ref Call Current(LuaBase function, string step, bool hasRun)
        {
            if (!IsCalling(function))
                throw new LuaException($"{step} needs BeginPCall on this function first");
            ref Call call = ref calls[Depth - 1];
            if (call.Results >= 0 == hasRun) return ref call;
            End(function);
            throw new LuaException($"{step} cannot come {(hasRun ? "before" : "after")} PCall");
        }

        private struct Call
        {
            public LuaBase Function;
            public int Start;
            public int Used;
            public bool HoldsObjects;

            /// <summary>-1 until it has run.</summary>
            public int Results;
            public int Read;
        }
    }
}
