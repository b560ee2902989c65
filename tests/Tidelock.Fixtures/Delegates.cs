using System;
using System.Collections.Generic;

namespace Fixtures
{
    public delegate bool TryParse(string text, out int value);
    public delegate string Shuffle(ref int counter, out Vec3 point, int step, ref string note);
    public delegate void Measure(out int width, out int height);
    public delegate float Weigh(in Vec3 point);

    public class Delegates
    {
        public readonly List<string> log = new List<string>();
        public Func<int, int> twice = value => value * 2;
        public TryParse parse = int.TryParse;
        public Func<int, int> stored;

        public static int Apply(Func<int, int, int> function, int a, int b) => function(a, b);
        public static int ApplyToPoint(Func<Vec3, int> function) => function(new Vec3(1, 2, 3));
        public static float ApplyIn(Weigh function) => function(new Vec3(1, 2, 3));
        public static bool AreEqual(Action a, Action b) => a == b;
        public static int Triple(int value) => value * 3;

        public static string ApplyToMany(
            Func<long, double, string, bool, Team, Unit, Label, object, string> function) =>
            function(1L << 40, 0.5, "text", true, Team.Blue, new Unit(), new Label("tag", 1), null);

        public static string Parse(TryParse function, string text) =>
            $"{function(text, out int value)} {value}";

        public static string Size(Measure function)
        {
            function(out int width, out int height);
            return $"{width}x{height}";
        }

        public static string Shuffled(Shuffle function)
        {
            int counter = 1;
            string note = "before";
            string result = function(ref counter, out Vec3 point, 10, ref note);
            return $"{result} {counter} {point} {note}";
        }

        public Action<string> Logger(string prefix) => text => log.Add(prefix + text);
        public int CallStored(int value) => stored(value);
    }
}
