using System;
using System.Linq;

namespace Fixtures
{
    public static class Parameters
    {
        public static string Pair(int number, string text) => $"{number} {Text.Of(text)}";
        public static string Defaults(
            int number = 1, string text = "two", Team team = Team.Blue, bool flag = true) =>
            $"{number} {Text.Of(text)} {team} {flag}";
        public static string RichDefaults(
            Vec3 point = default, decimal price = 1.25m, int? count = 3, Unit unit = null) =>
            $"{point} {Text.Of(price)} {Text.Of(count)} {Text.Of(unit)}";

        public static string Numbers(params int[] values) => Text.Of(values);
        public static string Anything(string first, params object[] rest) =>
            first + ":" + string.Join(",", rest.Select(Text.TypeOf));
        public static string DefaultThenParams(int first = 9, params string[] rest) => first + Text.Of(rest);
        public static string Points(params Vec3[] points) => Text.Of(points);

        public static void Split(out int tens, int value, out int ones) =>
            tens = Math.DivRem(value, 10, out ones);
        public static string Mixed(ref int counter, out string note, int step, ref Vec3 point)
        {
            counter += step;
            note = "noted";
            point *= 2;
            return "result";
        }
        public static void Swap(ref Unit a, ref Unit b) => (a, b) = (b, a);
        public static bool Miss(out Unit unit, out Label label)
        {
            unit = null;
            label = new Label("none", 1);
            return false;
        }
        public static float SumIn(in Vec3 point, in int extra) => point.Sum + extra;

        public static string Twenty(
            byte a, double b, string c, Vec3 d, bool e, long f, float g, Team h, Unit i, short j,
            int k, int l, int m, int n, int o, double p, double q, double r, double s, string t) =>
            string.Join(" ", new object[] { a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t }
                .Select(Text.Of));
    }

    /// <summary>Two releases of one method: the second gains an optional parameter.</summary>
    public static class Releases
    {
        public static string First(float amount, Size size) => $"{Text.Of(amount)} {size}";
        public static string Second(float amount, Size size, bool loud = false) => First(amount, size);
    }
}
