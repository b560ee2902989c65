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

        private readonly List<object> given = new();

        // Of the calls of the patch that are running.
        private int depth;

        public bool IsOpen => depth > 0;

        /// <summary>Whether a value of that type may come back from Lua as another.</summary>
        public static bool MayChange(HostType type) => type.IsOpen || type.Kind == Kind.Bytes;

        public static bool AreNeededBy(HostMethod original) => MayChange(original.Result)
            || Array.Exists(original.Parameters, each => each.IsByRef && MayChange(each.Type));

        public void Enter() => depth++;

        public void Exit()
        {
            if (--depth == 0) given.Clear();
        }

        public void Note(object? value)
        {
            if (value is not (byte[] or IConvertible or nint or nuint)) return;
            if (given.Count == MostKept) given.RemoveAt(0);
            given.Add(value);
        }

        /// <summary>The latest that comes back from Lua as <paramref name="read"/>, or that itself.</summary>
        public T Find<T>(T read)
        {
            for (int i = given.Count - 1; i >= 0; i--)
            {
                if (given[i] is T exact && Becomes(exact, read)) return exact;
            }
            return read;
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
