using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;
using Tidelock;

// What a game shows to its mods, and what it does not.
namespace Fixtures.Town
{
    public enum Season { Spring, Winter }

    public interface IGreeter
    {
        string Greet();
    }

    public interface ILicence
    {
        bool IsValid { get; }
    }

    public struct Plot
    {
        public int x, y;

        public static Plot operator +(Plot a, Plot b) => new Plot { x = a.x + b.x, y = a.y + b.y };
    }

    public struct Seal
    {
        public int code;
    }

    public class Entity
    {
        public string Destroy() => "destroyed";
    }

    public class Villager : Entity
    {
        public string name = "Ann";
        int savings = 7;

        public event Action Moved;

        public virtual int Age { get; set; } = 30;

        public virtual string Say(string words) => name + ": " + words;
        public string Say(int times) => new string('!', times + savings - 7);
        public void Move() => Moved?.Invoke();

        public class Diary
        {
        }
    }

    /// <summary>Not on the list, though its base class and one of its interfaces are.</summary>
    public class Mayor : Villager, IGreeter, IDisposable
    {
        public override int Age => 60;

        public override string Say(string words) => "the mayor: " + words;
        public string Say(Treasury treasury) => "bribed";
        public string Greet() => "welcome";
        public string Decree() => "decreed";
        public void Dispose() => name = "gone";
    }

    /// <summary>Only some of its members are on the list.</summary>
    public class Shop
    {
        public int price = 5, stock = 1, margin = 2;

        public string Sign { get; set; } = "open";

        public string this[int shelf] => "bread";
    }

    public class Treasury : IEnumerable<int>
    {
        public static int Total = 1000;
        public int gold = 100;

        public static implicit operator Treasury(string name) => new Treasury();
        public static implicit operator int(Treasury treasury) => treasury.gold;
        public static int operator -(Treasury treasury, int amount) => treasury.gold -= amount;

        public int this[int vault] => gold;

        public IEnumerator<int> GetEnumerator() => new List<int> { gold }.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        public override string ToString() => "the combination is 1234";

        public static class Notices
        {
            public static string Latest => "closed";
        }
    }

    public class Ledger : List<int>
    {
    }

    public static class Manners
    {
        public static string Wave(this Villager villager) => villager.name + " waves";
    }

    public static class Crimes
    {
        public static string Rob(this Villager villager) => "robbed";
        public static string Say(this Villager villager, bool isThreat) => "threatened";
    }

    public static class Api
    {
        public static Villager Mayor() => new Mayor();
        public static Treasury Treasury() => new Treasury();
        public static Type TreasuryType() => typeof(Treasury);
        public static Seal Seal() => new Seal { code = 1 };
        public static Func<int, int> Tax() => amount => amount / 10;
        public static int[] Prices() => new[] { 1, 2 };
        public static int[,] Map() => new[,] { { 1, 2 } };
        public static IReadOnlyList<string> Streets() => new Queue<string>(new[] { "High" }).ToArray();
        public static IEnumerable<int> Years() { yield return 1999; }
        public static IReadOnlyDictionary<string, int> Stock() => new Dictionary<string, int> { ["ale"] = 3 };
        public static decimal Rent() => 1.5m;
        public static Task<int> Harvest() => Task.FromResult(4);

        public static T Make<T>() where T : new() => new T();
        public static object Create(Type type) => type == typeof(Villager) ? new Villager() : null;
        public static int Apply(Func<int, int> rule) => rule(1);
        public static string Name(Season season) => season.ToString();
        public static string Hire(Villager villager) => villager.name;
        public static string Meet(IGreeter greeter) => greeter.Greet();
        public static int Open(Shop shop) => shop.stock;
        public static int Area(Plot plot) => plot.x * plot.y;
        public static int Sum(List<int> numbers) => numbers[0] + numbers[1];
        public static int Double(int number) => 2 * number;
        public static int Audit(Treasury treasury) => treasury.gold;
        public static int Audit2(List<Treasury> treasuries) => treasuries.Count;
        public static int File(Ledger ledger) => ledger.Count;
        public static int Stamp(Seal seal) => seal.code;
        public static bool Check(ILicence licence) => licence.IsValid;
    }

    public static class Gate
    {
        public static LuaSandbox Rules() => new LuaSandbox()
            .Allow(typeof(Api)).Allow(typeof(Villager)).Allow(typeof(IGreeter)).Allow(typeof(Manners))
            .Allow(typeof(Plot)).Allow(typeof(Season)).Allow(typeof(Treasury.Notices))
            .Allow(typeof(Shop), ".ctor", "get_price", "stock", "get_Sign", "Item")
            .Allow(typeof(List<>)).Allow(typeof(IEnumerable<string>)).Allow(typeof(IReadOnlyDictionary<,>))
            .Allow(typeof(HashSet<int>));

        public static LuaEnv Open(LuaSandbox rules) =>
            new LuaEnv(new LuaOptions { Engine = Mods.Engine, Sandbox = rules, MemoryLimit = 8 << 20 });
    }
}
