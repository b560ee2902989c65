using System;

namespace Fixtures
{
    // Members that the core may reach in memory, beside some that only look as if it could.
    public class Gauge
    {
        public sbyte tiny = -1;
        public bool flag;
        public ushort small = 65535;
        public long wide = long.MinValue;

        private int level;

        public int Automatic { get; set; }
        public virtual int Overridden => level;
        public long Widened => level;

        public int Clamped
        {
            get => level;
            set => level = Math.Min(value, 10);
        }

        public string Describe() => FormattableString.Invariant($"{tiny} {flag} {small} {wide} {Automatic}");
    }

    public class FullGauge : Gauge
    {
        public double extra = 0.5;

        public override int Overridden => 100;
    }

    public static class Tally<T>
    {
        public static short count = 7;

        public static double Rate { get; set; } = 0.25;

        public static string Describe() => FormattableString.Invariant($"{count} {Rate}");
    }

    public class Settings
    {
        protected static int volume;
    }

    public class LoudSettings : Settings
    {
        static LoudSettings() => volume = 11;

        public static int Volume => volume;
    }

    public static class PerThread
    {
        [ThreadStatic]
        public static int value;

        public static int Current() => value;
    }

    public static class NeverReady
    {
        public static int value = Fail();

        private static int Fail() => throw new InvalidOperationException("no settings");
    }
}
