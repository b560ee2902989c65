namespace Game;

/// <summary>A plain class: Lua needs no attribute and no generated code to use it.</summary>
public class Hero(string name)
{
    public string Name { get; } = name;
    public int Health { get; private set; } = 100;

    public event Action<int>? Damaged;

    public void Hurt(int amount)
    {
        Health -= amount;
        Damaged?.Invoke(amount);
    }
}
