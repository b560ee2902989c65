using System.Collections.Generic;
using Tidelock;

namespace Woven
{
    [Hotfix]
    public class Root
    {
        public string Log = "";

        public virtual void Act() => Log += "root ";
        public virtual Point Find(int a, out int b) => new Point(a, b = a + 1);
    }

    [Hotfix]
    public class Middle : Root
    {
        public override void Act()
        {
            Log += "middle ";
            base.Act();
        }

        public override Point Find(int a, out int b) => new Point(b = 0, 0);
        public override string ToString() => "middle";
    }

    [Hotfix]
    public class Leaf : Middle
    {
        public override void Act()
        {
            Log += "leaf ";
            base.Act();
        }
    }

    public abstract class Store<TKey, TValue>
    {
        public virtual string Put(TKey key, List<TValue> values) => "store";
        public virtual string Take<T>(T item, TKey key) => "store";
        public abstract int Count();
    }

    public abstract class Shelf<T> : Store<string, T[]>
    {
    }

    [Hotfix]
    public class BookShelf : Shelf<int>
    {
        public static string TakeText() => new BookShelf().Take("item", "key");

        public override string Put(string key, List<int[]> values) => "books";
        public override string Take<TItem>(TItem item, string key) => "books";
        public override int Count() => 0;
    }

    public interface IGreeter
    {
        [Hotfix]
        string Greet() => "hello";
    }

    [Hotfix]
    public class Greeter : IGreeter
    {
        public static string Run() => ((IGreeter)new Greeter()).Greet();
    }
}
