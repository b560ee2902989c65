namespace Tidelock
{
    /// <summary>Part of the format: a later release may raise these, but never lower them.</summary>
    internal static class PatchLimits
    {
        public const int LineBytes = 4096;
        public const int NameBytes = 512;
        public const int Scripts = 50_000;
        public const int ScriptBytes = 64 << 20;
        public const int TotalBytes = 512 << 20;
        public const int ArchiveBytes = 256 << 20;

        public static void Check(long amount, int limit, string what)
        {
            if (amount > limit)
                throw new PatchException(PatchProblem.TooLarge, $"{what} is {amount}; the limit is {limit}");
        }
    }
}
