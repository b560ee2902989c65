using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Fixtures
{
    public class Shelf
    {
        public int[] numbers = { 10, 20, 30 };
        public string[] words = { "a", null, "c" };
        public Actor[] units = new Unit[1];
        public int[][] jagged = { new[] { 1 }, new[] { 2, 3 } };
        public int[,] grid = { { 1, 2, 3 }, { 4, 5, 6 } };
        public string[,,] cube = new string[2, 2, 2];
        public List<int> list = new List<int> { 10, 20, 30 };
        public Dictionary<string, int> prices = new Dictionary<string, int> { ["pear"] = 3, ["Count"] = 99 };
        public Dictionary<Team, string> captains = new Dictionary<Team, string> { [Team.Red] = "ann" };
        public HashSet<int> set = new HashSet<int> { 5 };
        public Hashtable untyped = new Hashtable { ["key"] = "value" };

        public static IEnumerable<int> CountTo(int last)
        {
            for (int i = 1; i <= last; i++) yield return i;
        }

        public static IEnumerable<int> BreakAfterOne()
        {
            yield return 1;
            throw new InvalidOperationException("sequence broke");
        }

        public static int Total(IEnumerable<int> values) => System.Linq.Enumerable.Sum(values);

        public static string Pair(List<string> first, Dictionary<string, string> second) =>
            $"{first.Count} {first[first.Count - 1]} {second.Count} {second["k1"]}";

        public static string Meddle(MeddlingList first, string[] second) => first.Count + " " + second[0];

        public string Show(string member) => Text.Of(typeof(Shelf).GetField(member).GetValue(this));
    }

    /// <summary>A collection that runs a user's code as it is filled.</summary>
    public class MeddlingList : System.Collections.ObjectModel.Collection<int>
    {
        public static Action OnAdd;

        protected override void InsertItem(int index, int item)
        {
            OnAdd?.Invoke();
            base.InsertItem(index, item);
        }
    }

    /// <summary>Mono runs this initializer as it compiles the first use of any of the fields.</summary>
    public static class MeddlingStatics
    {
        public static readonly MeddlingList First = new MeddlingList { 1 };
        public static int[] Numbers;
    }

    public class CountedSequence : IEnumerable<int>, IEnumerator<int>
    {
        public int disposals;

        public int Current { get; private set; }

        object IEnumerator.Current => Current;

        public bool MoveNext() => ++Current <= 2;

        public void Reset() => Current = 0;

        public void Dispose() => disposals++;

        public IEnumerator<int> GetEnumerator() => this;

        IEnumerator IEnumerable.GetEnumerator() => this;
    }

    public class Board
    {
        public string written;

        public string this[int index] { get => "int " + index; set => written = $"int {index} = {value}"; }
        public string this[string key] { get => "string " + key; set => written = $"string {key} = {value}"; }
        public string this[Vec3 point] => "point " + point;
        public string this[Unit unit] => "unit " + unit.name;
        public string this[int row, int column]
        {
            get => $"cell {row},{column}";
            set => written = $"cell {row},{column} = {value}";
        }
    }

    public class Row
    {
        [IndexerName("Cell")]
        public int this[int index] => index * 2;
    }
}
