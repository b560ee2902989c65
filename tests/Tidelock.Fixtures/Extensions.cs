using System.Collections.Generic;
using System.Linq;

namespace Fixtures
{
    public static class Extensions
    {
        public static int DoubleRank(this Actor actor) => actor.Rank() * 2;
        public static int Rank(this Actor actor) => -1;
        public static string Badge(this Actor actor) => "actor";
        public static string Badge(this Unit unit) => "unit";
        public static string Shout(this INamed named, string end = "!") =>
            named.Name.ToUpperInvariant() + end;
        public static Vec3 Flat(this Vec3 point) => new Vec3(point.x, 0, point.z);
        public static bool IsPlaying(this Team team) => team != Team.None;
        public static T Second<T>(this IEnumerable<T> items) => items.ElementAt(1);
        public static string Sum(this string[] words, System.Func<string, int> weigh) =>
            "own " + weigh(words[0]);

        public static T WithId<T>(this T actor, int id) where T : Actor
        {
            actor.id = id;
            return actor;
        }
    }
}
