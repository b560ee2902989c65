using Tidelock;

namespace Woven
{
    [Hotfix]
    public struct Point
    {
        public int X, Y;

        public Point(int x, int y) => (X, Y) = (x, y);

        public void Move(int by) => X -= by;
        public int Step(ref int count) => ++X;
        public readonly int Peek() => X;
    }

    /// <summary>It has a reference, so Lua holds it in a box.</summary>
    [Hotfix]
    public struct Named
    {
        public string Name;

        public void Rename(string name) => Name = name;
    }

    /// <summary>Calls on a variable, which Lua's own calls, made on copies, would not show.</summary>
    [Hotfix]
    public static class StructCalls
    {
        public static Point Move(Point point, int by)
        {
            point.Move(by);
            return point;
        }

        public static string Step(Point point, int count) => $"{point.Step(ref count)} {count} {point.X}";

        public static string Peek(Point point) => $"{point.Peek()} {point.X}";

        public static string Rename(string name)
        {
            var named = new Named[1];
            named[0].Rename(name);
            return named[0].Name;
        }
    }
}
