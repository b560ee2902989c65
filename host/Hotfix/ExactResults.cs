using System;
using System.Collections.Generic;
using System.Text;

namespace Tidelock.Woven
{
    /// <summary>
    /// What one method's body has returned while its patch runs, where Lua gets only a likeness. If the
    /// patch returns that likeness, the caller gets the thing itself. Needs the gate.
    /// </summary>
    internal sealed class ExactResults
    {
        // A patch may run the body any number of times, and a method has at most this many outputs.
        private const int MostKept = 65;

        private readonly List<(object Value, long Call)> given = new();

        // The calls of the patch that are running. One that starts later has a higher number.
        private readonly Stack<long> running = new();
        private long calls;

        public bool IsOpen => running.Count > 0;

        /// <summary>Whether a value of that type may come back from Lua as another.</summary>
        public static bool MayChange(HostType type) => type.IsOpen || type.Kind == Kind.Bytes;

        public static bool AreNeededBy(HostMethod original) => MayChange(original.Result)
            || Array.Exists(original.Parameters, each => each.IsByRef && MayChange(each.Type));

        public void Enter() => running.Push(++calls);

        public void Exit()
        {
            running.Pop();
            if (!IsOpen) given.Clear();
        }

        public void Note(object? value)
        {
            if (value is not (byte[] or IConvertible or nint or nuint)) return;
            if (given.Count == MostKept) given.RemoveAt(0);
            given.Add((value, running.Peek()));
        }

        /// <summary>
        /// The latest that comes back from Lua as <paramref name="read"/>, or that itself. What this call got
        /// from the body goes before what the calls inside it did.
        /// </summary>
        public T Find<T>(T read)
        {
            long call = running.Peek();
            int found = -1;
            for (int i = given.Count - 1; i >= 0 && given[i].Call >= call; i--)
            {
                if (given[i].Value is not T exact || !Becomes(exact, read)) continue;
                if (given[i].Call == call) return exact;
                if (found < 0) found = i;
            }
            return found < 0 ? read : (T)given[found].Value;
        }

        private static bool Becomes(object exact, object? read) => (exact, read) switch
        {
            (byte[] bytes, byte[] copy) => bytes.AsSpan().SequenceEqual(copy),
            (byte[] bytes, string text) => bytes.AsSpan().SequenceEqual(Encoding.UTF8.GetBytes(text)),
            (float single, double number) => number.Equals(single),
            (ulong bits, long integer) => (long)bits == integer,
            (nint address, long integer) => address == integer,
            (nuint address, long integer) => (long)address == integer,
            (sbyte or byte or short or ushort or char or int or uint, long integer) =>
                ((IConvertible)exact).ToInt64(null) == integer,
            _ => exact.Equals(read),
        };
    }
}
