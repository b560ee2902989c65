using System;

namespace Fixtures
{
    public class Outer
    {
        public enum Mode { Off, On }

        public class Inner
        {
            public int depth = 1;

            public struct Core
            {
                public int depth;
            }
        }

        public class Cell<T>
        {
            public T value;
        }
    }

    public abstract class Shape
    {
        public abstract int Corners { get; }
    }

    public class Singleton
    {
        Singleton() { }

        public static Singleton Instance { get; } = new Singleton();
    }

    public static class BrokenStatics
    {
        public static readonly int Value;

        static BrokenStatics() => throw new InvalidOperationException("cannot start");
    }

    /// <summary>Scripts replace this type's table and metatable, so no other test uses it.</summary>
    public class Replaceable
    {
        public int value = 1;
    }
}
