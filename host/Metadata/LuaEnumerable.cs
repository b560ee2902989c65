using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Tidelock
{
    /// <summary>
    /// LINQ for what Lua functions return. Those are objects, which .NET cannot add, nor compare if one is an
    /// integer and the other a float. <see cref="LinqStandIns"/> puts these in the place of LINQ's own.
    /// </summary>
    internal static class LuaEnumerable
    {
        private static readonly IComparer<object?> ByValue = Comparer<object?>.Create(Compare);

        // These are not generic, so they need no JIT. With `object` as the result of the selector they would
        // outrank a game's own overloads.
        public static object Sum(IEnumerable source, Func<object?, ValueType?> selector) =>
            Total(source, selector, out _);

        public static object Sum(IEnumerable<object?> source) => Total(source, null, out _);

        public static object Average(IEnumerable source, Func<object?, ValueType?> selector) =>
            Divide(Total(source, selector, out long count), count);

        public static object Average(IEnumerable<object?> source) =>
            Divide(Total(source, null, out long count), count);

        public static object? Min(IEnumerable<object?> source) => Extreme(source, -1);

        public static object? Max(IEnumerable<object?> source) => Extreme(source, 1);

        public static object? Min<T>(IEnumerable<T> source, Func<T, object?> selector) =>
            Min(source.Select(selector));

        public static object? Max<T>(IEnumerable<T> source, Func<T, object?> selector) =>
            Max(source.Select(selector));

        public static IOrderedEnumerable<T> OrderBy<T>(IEnumerable<T> source, Func<T, object?> key) =>
            source.OrderBy(key, ByValue);

        public static IOrderedEnumerable<T> OrderByDescending<T>(
            IEnumerable<T> source, Func<T, object?> key) => source.OrderByDescending(key, ByValue);

        public static IOrderedEnumerable<T> ThenBy<T>(IOrderedEnumerable<T> source, Func<T, object?> key) =>
            source.ThenBy(key, ByValue);

        public static IOrderedEnumerable<T> ThenByDescending<T>(
            IOrderedEnumerable<T> source, Func<T, object?> key) => source.ThenByDescending(key, ByValue);

#if NET
        public static T? MinBy<T>(IEnumerable<T> source, Func<T, object?> key) => source.MinBy(key, ByValue);

        public static T? MaxBy<T>(IEnumerable<T> source, Func<T, object?> key) => source.MaxBy(key, ByValue);

        public static IOrderedEnumerable<object?> Order(IEnumerable<object?> source) => source.Order(ByValue);

        public static IOrderedEnumerable<object?> OrderDescending(IEnumerable<object?> source) =>
            source.OrderDescending(ByValue);
#endif

        private static int Compare(object? a, object? b) => (a, b) switch
        {
            (long integer, double number) => Compare(integer, number),
            (double number, long integer) => -Compare(integer, number),
            _ => Comparer<object?>.Default.Compare(a, b),
        };

        // Exact, though a double cannot hold every long. The greatest longs round to one that no long holds.
        private static int Compare(long integer, double number)
        {
            int order = ((double)integer).CompareTo(number);
            return order != 0 ? order : number >= long.MaxValue ? -1 : integer.CompareTo((long)number);
        }

        // As in LINQ, null takes no part.
        private static object? Extreme(IEnumerable<object?> source, int sign)
        {
            object? found = null;
            foreach (object? each in source)
            {
                if (each != null && (found == null || Math.Sign(Compare(each, found)) == sign)) found = each;
            }
            return found;
        }

        private static object Total(IEnumerable source, Func<object?, ValueType?>? selector, out long count)
        {
            object total = 0L;
            count = 0;
            foreach (object? each in source)
                total = Add(total, AsNumber(selector == null ? each : selector(each), ++count));
            return total;
        }

        // A nil is refused, since it is most often a misspelt field.
        private static object AsNumber(object? value, long position) => value switch
        {
            long or double or decimal => value,
            float single => (double)single,
            sbyte or byte or short or ushort or int or uint or ulong =>
                Convert.ToInt64(value, CultureInfo.InvariantCulture),
            _ => throw new InvalidOperationException(
                $"cannot add element #{position}: number expected, got {value?.GetType().Name ?? "nil"}"),
        };

        private static object Add(object a, object b)
        {
            if (a is long first && b is long second) return checked(first + second);
            CultureInfo culture = CultureInfo.InvariantCulture;
            if (a is decimal || b is decimal)
                return Convert.ToDecimal(a, culture) + Convert.ToDecimal(b, culture);
            return Convert.ToDouble(a, culture) + Convert.ToDouble(b, culture);
        }

        private static object Divide(object total, long count)
        {
            if (count == 0) throw new InvalidOperationException("Sequence contains no elements");
            if (total is decimal exact) return exact / count;
            return Convert.ToDouble(total, CultureInfo.InvariantCulture) / count;
        }
    }
}
