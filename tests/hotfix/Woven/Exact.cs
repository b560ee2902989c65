using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Tidelock;

namespace Woven
{
    /// <summary>Takes and gives values that Lua has only a likeness of.</summary>
    [Hotfix]
    public class Exact
    {
        public static string Name(object value) => value.GetType().Name + " " + value;
        public static string Generic<T>(T value) => value.GetType().Name;
        public static object Pick(int index) => new object[] { 7, 1.5f, 'c', 7L, new byte[] { 65 } }[index];
        public static bool Advance(IEnumerator items) => items.MoveNext();
        public static int SumOf(object point) => ((Point)point).X + ((Point)point).Y;

        public static string Spread(string label, params object[] values)
        {
            string names = label + string.Join(",", values.Select(each => each.GetType().Name));
            if (values.Length > 0) values[0] = "written";
            return names;
        }

        public static byte[] Exchange(ref object value, byte[] buffer, out object count)
        {
            value = (short)((int)value + 1);
            count = buffer.Length;
            return buffer;
        }

        // Its own buffer looks just like the caller's.
        public static void Recurse(byte[] buffer, int depth)
        {
            if (depth > 0) Recurse(new byte[buffer.Length], depth - 1);
            buffer[depth] = 1;
        }

        public static byte[] Same(byte[] buffer) => buffer;

        // The overload with a size has a buffer of its own.
        public static void Mark(byte[] buffer) => buffer[0]++;
        public static void Mark(int size) => Mark(new byte[size]);

        public static async Task FillLater(byte[] buffer, byte value)
        {
            await Task.CompletedTask;
            buffer[0] = value;
        }

        public virtual void Fill(byte[] buffer, int index) => buffer[index] = 200;
    }

    public class ExactChild : Exact
    {
        public override void Fill(byte[] buffer, int index) => base.Fill(buffer, index);
    }

    [Hotfix]
    public static class ExactCalls
    {
        static readonly byte[][] Waiting = { new byte[1], new byte[1] };

        public static string Fill(bool isChild)
        {
            var buffer = new byte[3];
            (isChild ? new ExactChild() : new Exact()).Fill(buffer, 0);
            return string.Join(",", buffer);
        }

        public static string Names() => string.Join(
            ",", Exact.Name(7), Exact.Name(float.NaN), Exact.Name('c'), Exact.Name(7L),
            Exact.Name(new byte[] { 65 }), Exact.Generic<IComparable>((byte)1));

        public static string Picked() =>
            string.Join(",", Enumerable.Range(0, 5).Select(index => Exact.Pick(index).GetType().Name));

        public static string Spread()
        {
            object[] values = { 1, 2f, "s" };
            return Exact.Spread("a ", values) + " " + values[0] + Exact.Spread(" none");
        }

        public static string Exchange()
        {
            object value = 1;
            byte[] buffer = { 255 };
            bool isSame = Exact.Exchange(ref value, buffer, out object count) == buffer;
            return $"{isSame} {value.GetType().Name} {value} {count.GetType().Name}";
        }

        public static object Advance()
        {
            IEnumerator items = new List<int> { 4, 5 }.GetEnumerator();
            Exact.Advance(items);
            return items.Current;
        }

        public static int SumOf() => Exact.SumOf(new Point(1, 2));

        public static string Recurse()
        {
            var buffer = new byte[2];
            Exact.Recurse(buffer, 1);
            return string.Join(",", buffer);
        }

        public static string NameOfInt() => Exact.Name(7);

        public static string NameOfLong() => Exact.Name(7L);

        public static int Mark()
        {
            var buffer = new byte[1];
            Exact.Mark(buffer);
            return buffer[0];
        }

        public static bool GetsItsOwnBuffer()
        {
            var buffer = new byte[1];
            return Exact.Same(buffer) == buffer;
        }

        public static void Start(int index) =>
            _ = Exact.FillLater(Waiting[index] = new byte[1], (byte)(index + 1));

        public static string Filled() => Waiting[0][0] + "," + Waiting[1][0];
    }
}
