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

    /// <summary>Never opened, so its private members stay hidden in any order of tests.</summary>
    public class SealedVault
    {
        int gold = 100;

        public int Gold => gold;

        internal int Withdraw(int amount) => gold -= amount;
    }
}
