namespace Hinted;

public enum Stance { Calm, Bold, @end }

public struct Spot
{
    public float X, Y;

    public static Spot operator +(Spot a, Spot b) => new() { X = a.X + b.X, Y = a.Y + b.Y };

    public static Spot operator *(float scale, Spot a) => new() { X = a.X * scale, Y = a.Y * scale };

    public static implicit operator Spot(float both) => new() { X = both, Y = both };
}

public class Actor
{
    public int Health { get; set; }

    public void Hit(int amount) => Health -= amount;

    public static int Count() => 0;
}

public class Knight(string name) : Actor
{
    public string Name { get; } = name;
    public Spot Position { get; set; }
    public List<Knight> Friends { get; } = [];
    public Dictionary<string, int> Prices { get; } = [];
    public Knight[] Rivals { get; } = [];
    public Stance Stance { get; private set; }

    public event Action<Knight, int>? Fell;

    public void Hit(Knight by, string weapon) => Fell?.Invoke(by, weapon.Length);

    public bool TryFind(string item, out int price) => Prices.TryGetValue(item, out price);

    public void Take(Stance stance, int turns = 1) => Stance = turns > 0 ? stance : Stance;

    public void MoveTo(Spot spot) => Position = spot;

    public int Say(params string[] words) => words.Length + Health;

    public T Keep<T>(T item) => item;

    public int end(int @in) => @in + Health;

    public class Helm
    {
        public int Weight { get; set; }
    }
}

public class Purse
{
    public int this[string coin] => coin.Length;

    public int Spend(int amount) => amount;
}

public class Squad : List<Knight>;

public static class Training
{
    public static int Train(this Actor actor, int days) => actor.Health + days;
}
