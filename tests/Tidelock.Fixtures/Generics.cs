using System;
using System.Collections.Generic;
using System.Linq;

namespace Fixtures
{
    public class Generics
    {
        public static string NameOf<T>(T value) => typeof(T).Name;
        public static string Both<TA, TB>(TA a, TB b) => typeof(TA).Name + " " + typeof(TB).Name;
        public static string ElementOf<T>(IEnumerable<T> items) => typeof(T).Name;
        public static string ArrayOf<T>(T[] items) => typeof(T).Name;
        public static string ContentOf<T>(Crate<T> crate) => typeof(T).Name;
        public static string ResultOf<T>(Func<T> source) => typeof(T).Name + " " + Text.Of(source());
        public static int RankOf<T>(T actor) where T : Actor => actor.Rank();
        public static T Make<T>() where T : new() => new T();
        public static string Weigh<T>(T item, Func<T, int> scale) => "int " + scale(item);
        public static string Weigh<T>(T item, Func<T, double> scale) => "double " + scale(item);

        public static bool TryFirst<T>(IList<T> items, out T first)
        {
            first = items.FirstOrDefault();
            return items.Count > 0;
        }

        public T Echo<T>(T value) => value;
        public string Take<T>() => typeof(T).Name;
        public string Take<T>(int count) => typeof(T).Name + " x" + count;
    }

    public class Crate<T>
    {
        public static int made;

        public T content;

        public Crate(T content)
        {
            this.content = content;
            made++;
        }

        public string With<TOther>(TOther other) => typeof(T).Name + " " + typeof(TOther).Name;
    }

    public class UnitCrate : Crate<Unit>
    {
        public UnitCrate() : base(new Unit()) { }
    }

    public class StructsOnly<T> where T : struct { }

    // One name at two arities, like Action and Tuple.
    public class Arity { public int Count => 0; }
    public class Arity<T> { public int Count => 1; }
}
