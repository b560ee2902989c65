using System;
using System.Collections.Generic;

namespace Fixtures
{
    /// <summary>A class that tables are copied into.</summary>
    public class Recipe
    {
        public string name = "unnamed";
        public int cost;
        public Recipe next;
        public List<string> tags;

        public Team Side { get; set; }
        public Size Size { get; set; }

        public static int Depth(Recipe recipe) => recipe == null ? 0 : 1 + Depth(recipe.next);

        public override string ToString() => $"{name} {cost} {Side} {Size} {Text.Of(tags)} {Text.Of(next)}";
    }

    /// <summary>Reached through implicit operators only.</summary>
    public readonly struct Meters
    {
        readonly double length;

        Meters(double length) => this.length = length;

        public static implicit operator Meters(double length) => new Meters(length);
        public static implicit operator Meters(Size size) => new Meters(size.width);
        public static implicit operator Vec3(Meters meters) => new Vec3((float)meters.length, 0, 0);
        public static explicit operator Meters(Unit unit) => new Meters(unit.hp);

        public static Meters Of(double length) => length;

        public override string ToString() => FormattableString.Invariant($"{length} m");
    }

    public class Tag
    {
        string text;

        public static implicit operator Tag(string text) => new Tag { text = text };

        public override string ToString() => "#" + text;
    }
}
