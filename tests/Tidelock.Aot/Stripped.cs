// What stripped/*.lua uses. Only Far is marked, so nothing is generated for what Near's members mention.
using System;
using System.Collections.Generic;
using Tidelock;

namespace Stripped
{
    public enum Mood { Calm, Wild }

    public struct Point
    {
        public int x;
    }

    public struct Unseen
    {
        public int x;

        public override string ToString() => "x" + x;
    }

    public class Unused
    {
        public static int One() => 1;
    }

    public class Near
    {
        public static Unseen Make(int x) => new Unseen { x = x };
        public static string Show(Unseen? value, Mood mood) => $"{value} {mood}";
        public static int Sum(Unseen[] values) => values[0].x + values[1].x;
        public static Dictionary<Mood, Unseen> Moods() =>
            new Dictionary<Mood, Unseen> { [Mood.Wild] = Make(3) };
        public static string Shout(Func<string, Near, string> function) => function("a", null);
        public static int Weigh(Func<Unseen, int> function) => function(default);
    }

    [LuaCallCSharp]
    public class Far : Middle
    {
        public static Near Near() => new Near();
        public static int OnlyLuaUsesThis(Func<Point, int> function) => function(new Point { x = 4 });
        public static string Take<T>() => typeof(T).Name;

        public override double Scale(Far other, float factor, string text) => -1;
    }

    public class Middle
    {
        public virtual double Scale(Far other, float factor, string text) => factor * text.Length;
    }

    [LuaCallCSharp]
    public class Box<T>
    {
        public T Content { get; set; }
    }
}
