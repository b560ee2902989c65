using System;
using System.Security.Cryptography;
using System.Text;

namespace Tidelock
{
    /// <summary>
    /// A public key. Its text is "rsa:EXPONENT:MODULUS" in Base64, since Mono cannot import PEM or DER.
    /// Any thread may use it.
    /// </summary>
    internal sealed class PatchKey
    {
        public const int MinimumBits = 2048;
        public const int MaximumBits = 16384;

        private readonly RSAParameters parameters;

        public PatchKey(RSAParameters parameters) => this.parameters = parameters;

        /// <summary>Tells a set that another key signed from one that was tampered with.</summary>
        public string Id => Digest.Of(Encoding.ASCII.GetBytes(ToString())).Substring(0, 16);

        /// <summary>Null unless the text is a key. White space and a byte order mark do not count.</summary>
        public static PatchKey? Parse(string text)
        {
            string[] parts = text.TrimStart('\uFEFF').Trim().Split(':');
            return parts.Length == 3 && parts[0] == "rsa" && Decode(parts[1]) is { Length: > 0 } exponent
                && Decode(parts[2]) is { Length: >= MinimumBits / 8 and <= MaximumBits / 8 } modulus
                ? new PatchKey(new RSAParameters { Exponent = exponent, Modulus = modulus })
                : null;
        }

        public static string Sign(RSA privateKey, byte[] bytes) => Convert.ToBase64String(
            privateKey.SignData(bytes, HashAlgorithmName.SHA256, RSASignaturePadding.Pkcs1));

        public bool HasSigned(byte[] bytes, string signature)
        {
            byte[]? decoded = Decode(signature);
            if (decoded?.Length != parameters.Modulus!.Length) return false;
            using var rsa = RSA.Create();
            rsa.ImportParameters(parameters);
            return rsa.VerifyData(bytes, decoded, HashAlgorithmName.SHA256, RSASignaturePadding.Pkcs1);
        }

        public override string ToString() => string.Join(":",
            "rsa", Convert.ToBase64String(parameters.Exponent!), Convert.ToBase64String(parameters.Modulus!));

        private static byte[]? Decode(string text)
        {
            try
            {
                return Convert.FromBase64String(text);
            }
            catch (FormatException)
            {
                return null;
            }
        }
    }
}
