using System;
using Tidelock;

namespace Woven
{
    [Hotfix]
    public class Box<T>
    {
        public T Value;

        public Box(T value) => Value = value;

        public T Get() => Value;
        public string Pair<TOther>(TOther other) where TOther : IComparable<TOther> => $"{Value}/{other}";

        [Hotfix]
        public struct Lid
        {
            public T Label;

            public void Set(T label) => Label = label;
        }
    }

    [Hotfix]
    public static class Generic
    {
        public static T Make<T>() => default;
        public static string Name<T>(T value) => "generic";
        public static string Name(int value) => "plain";
        public static string Count<T>(int value) => "generic";
        public static string Count(int value) => "plain";
        public static void Swap<T>(ref T a, ref T b) => a = b;
    }

    /// <summary>The instantiations that tests use, which a build with no JIT must see.</summary>
    [Hotfix]
    public static class GenericCalls
    {
        public static string Boxes() =>
            $"{new Box<int>(1).Get()} {new Box<string>("a").Get()} {new Box<object>("b").Get()}";
        public static string Pair() => new Box<string>("a").Pair(2.5);
        public static string Make() =>
            $"{Generic.Make<int>()} {Generic.Make<string>()} {Generic.Make<Point>().X}";
        public static string Names() => $"{Generic.Name<int>(1)} {Generic.Name("a")} {Generic.Name(1)}";
        public static string Counts() => $"{Generic.Count<string>(1)} {Generic.Count(1)}";

        public static string Swap(string a, string b)
        {
            Generic.Swap(ref a, ref b);
            return a + b;
        }

        public static int Lid()
        {
            var lid = new Box<int>.Lid();
            lid.Set(3);
            return lid.Label;
        }
    }
}
