using System;
using System.Security.Cryptography;

namespace Tidelock
{
    /// <summary>SHA-256, in lower-case hexadecimal.</summary>
    internal static class Digest
    {
        public static string Of(byte[] bytes)
        {
            using var sha = SHA256.Create();
            return ToHex(sha.ComputeHash(bytes));
        }

        public static string ToHex(byte[] hash) =>
            BitConverter.ToString(hash).Replace("-", "").ToLowerInvariant();
    }
}
