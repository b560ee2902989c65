using System;
using System.Collections.Generic;
using Tidelock;

namespace Woven
{
    public enum Mood : byte { Calm, Angry = 200 }

    /// <summary>Every Add subtracts, which is the bug to fix.</summary>
    [Hotfix, LuaCallCSharp]
    public class Calc : IComparable<Calc>
    {
        int secret = 7;

        public event Action<string> Changed;

        public int Level { get; set; }
        public static string Title => "calc";
        public string this[int index] { get => "item " + index; set => Level = index; }

        public static Calc operator +(Calc a, Calc b) => new Calc { Level = a.Level - b.Level };
        public static explicit operator int(Calc calc) => calc.Level;

        public static int Twice(int x) => x;
        public static int Compare(Calc a, Calc b) => ((IComparable<Calc>)a).CompareTo(b);
        public static int ToInt(Calc calc) => (int)calc;
        public static int Factorial(int n) => n < 2 ? 1 : n * Factorial(n - 1);

        public int Add(int a, int b) => a - b;
        public double Add(double a, double b) => a - b;
        public Point Add(Point a, Point b) => new Point(a.X - b.X, a.Y - b.Y);
        public int Scan(int a, out double half, ref string text) => (int)(half = 0);
        public int Sum(string label, params int[] values) => values.Length;
        public int Length(in Point point) => point.X;
        public int Reveal() => Hidden(secret);
        public void Raise(string value) => Changed?.Invoke(value);
        public int Throw() => throw new InvalidOperationException("from the body");

        int IComparable<Calc>.CompareTo(Calc other) => 0;

        int Hidden(int x) => x;
    }

    /// <summary>Each gives back what it is given.</summary>
    [Hotfix]
    public static class Echo
    {
        public static bool Bool(bool x) => x;
        public static sbyte SByte(sbyte x) => x;
        public static byte Byte(byte x) => x;
        public static short Short(short x) => x;
        public static ushort UShort(ushort x) => x;
        public static int Int(int x) => x;
        public static uint UInt(uint x) => x;
        public static long Long(long x) => x;
        public static ulong ULong(ulong x) => x;
        public static char Char(char x) => x;
        public static float Float(float x) => x;
        public static double Double(double x) => x;
        public static decimal Decimal(decimal x) => x;
        public static string String(string x) => x;
        public static byte[] Bytes(byte[] x) => x;
        public static object Object(object x) => x;
        public static Mood Enum(Mood x) => x;
        public static int? Nullable(int? x) => x;
        public static Point Struct(Point x) => x;
        public static Named Boxed(Named x) => x;
        public static List<int> List(List<int> x) => x;
        public static LuaTable Table(LuaTable x) => x;

        public static string Many(int a, string b, Point c, decimal d, double? e, Mood f, Named g, long h) =>
            "";
    }

    public static class Spans
    {
        public static string Fill()
        {
            Span<int> numbers = stackalloc int[] { 1, 2, 3 };
            string name = Use(numbers, "abc".AsSpan(), new byte[] { 65, 66 }, new[] { 0.5 }).ToString();
            return name + string.Join(",", numbers.ToArray());
        }

        [Hotfix]
        static ReadOnlySpan<char> Use(
            Span<int> numbers, ReadOnlySpan<char> text, ReadOnlySpan<byte> bytes,
            ReadOnlySpan<double> reals) => text;
    }

    [Hotfix]
    public class Built
    {
        public readonly string Log = "field";

        public Built() : this(1) => Log += " none";

        public Built(int size)
        {
            Log += " int";
            if (size < 0) return;
            try
            {
                Log += " " + 10 / size;
            }
            catch (DivideByZeroException)
            {
                Log += " zero";
                return;
            }
            finally
            {
                Log += " finally";
            }
        }

        public Built(out string text) => text = "out";
    }

    public class Doomed
    {
        public static int Finalized;

        [Hotfix]
        ~Doomed() => Finalized++;
    }
}
