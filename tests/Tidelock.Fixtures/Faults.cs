using System;
using System.Runtime.CompilerServices;

namespace Fixtures
{
    // Tests look for these methods in traces, so they are never inlined.
    public class Faults
    {
        public Exception thrown;
        public int finallyBlocks;

        public Faults() { }
        public Faults(string message) => Throw(message);

        public int Fragile
        {
            get => throw new NotSupportedException("no reading");
            set => throw new NotSupportedException("no writing");
        }

        public static int HpOf(Unit unit) => unit.hp;

        public static Exception Catch(Action action)
        {
            try { action(); }
            catch (Exception exception) { return exception; }
            return null;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Throw(string message) => throw (thrown = new InvalidOperationException(message));

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Guard(Action action)
        {
            try { action(); }
            finally { finallyBlocks++; }
        }

        public void ThrowUnprintable() => throw new UnprintableException();

        sealed class UnprintableException : Exception
        {
            public override string Message => throw new InvalidOperationException("no message");
            public override string ToString() => Message;
        }
    }
}
