namespace Fixtures
{
    public class Vault
    {
        static int opened = 4;
        int gold = 100;

        public int Gold => gold;

        protected string Motto { get; set; } = "mine";

        static int Opened() => opened;

        int Withdraw(int amount) => gold -= amount;
    }

    public class Alarm
    {
        public static readonly int Limit = 3;
        public readonly int serial = 1;

        public event System.Action<int> Raised;

        public void Raise(int level) => Raised?.Invoke(level);
    }

    /// <summary>Never opened, so its private members stay hidden in any order of tests.</summary>
    public class SealedVault
    {
        int gold = 100;

        public int Gold => gold;

        internal int Withdraw(int amount) => gold -= amount;
    }
}
