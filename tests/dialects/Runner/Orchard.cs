// What the ZLua scripts call.
using System;
using System.Collections.Generic;
using Tidelock.ZLua;

namespace Orchard
{
    public enum Season
    {
        Spring,
        Autumn = 3,
    }

    public struct Spot
    {
        public float X, Y;

        public Spot(float x, float y) => (X, Y) = (x, y);
    }

    public struct Label
    {
        public int Id;
        public string Text;
    }

    [LuaMarshalAs(LuaMarshalType.Table, Members = new[] { "Kilos" })]
    public struct Weight
    {
        public int Kilos;
    }

    public delegate int Grower(int days, ref int height, out string note, in Spot where);

    public delegate void Walker(
        [LuaMarshalAs(LuaMarshalType.UnpackedValues, Members = new[] { "X", "Y" })] Spot to);

    public static class TreeExtensions
    {
        public static int Doubled(this Tree tree) => 2 * tree.apples;
    }

    [LuaExtension(typeof(TreeExtensions))]
    public class Tree
    {
        public int apples;
        public Season season;
        public Spot spot;
        public Weight crop = new Weight { Kilos = 9 };
        public byte[] seeds = { 7, 8 };
        public Dictionary<string, int> prices = new Dictionary<string, int> { ["pear"] = 2 };

        public event Walker Walked;

        [LuaMarshalAs(LuaMarshalType.Bytes)] public byte[] Genes => seeds;

        public static string TypeOf(object value) => value?.GetType().Name;
        public static string NameOf<T>() => typeof(T).Name;
        public static void Increment(ref int count) => count++;
        public static void Shift(ref Spot spot) => spot.X += 1;

        public static bool Find(out Spot spot, out Label label, out int depth)
        {
            (spot, label, depth) = (new Spot(4, 5), new Label { Text = "oak" }, 6);
            return true;
        }

        public static string Grow(Grower grower)
        {
            int height = 10;
            int result = grower(2, ref height, out string note, new Spot(1, 2));
            return $"{result} {height} {note}";
        }

        public void Walk() => Walked?.Invoke(new Spot(8, 9));
        public string Pick(int count) => "int";
        public string Pick(string kind) => "string";
        public string Plan(Season when) => "Season";
        public string Plan(object when) => "object";
        public string Water(string how) => "Water";
        [LuaAlias("water_litres")] public string Water(int litres) => "litres";
        [LuaAlias("Water")] public string Rain(bool heavy) => "Rain";

        public float Move(
            [LuaMarshalAs(LuaMarshalType.UnpackedValues, Members = new[] { "X", "Y" })] Spot by,
            float speed) => (spot = by).X * speed;

        [return: LuaMarshalAs(LuaMarshalType.UnpackedValues, Members = new[] { "Y", "X" })]
        public Spot Where() => spot;

        [return: LuaMarshalAs(LuaMarshalType.Table, Members = new[] { "Id", "Text?" })]
        public Label? Tag(
            [LuaMarshalAs(LuaMarshalType.Table, Members = new[] { "Id", "Text?" })] Label? label) => label;

        [return: LuaMarshalAs(LuaMarshalType.UserData)] public string Story() => "long ago";

        public class Branch
        {
        }
    }
}
