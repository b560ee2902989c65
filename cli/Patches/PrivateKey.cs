using System.Security.Cryptography;

namespace Tidelock.Tool;

/// <summary>Reads the key that signs patch sets.</summary>
internal static class PrivateKey
{
    public static RSA Read(string path)
    {
        string text = InputFile.Open("key", path, File.ReadAllText);
        var rsa = RSA.Create();
        try
        {
            rsa.ImportFromPem(text);

            // Throws for a public key, which imports just as well.
            rsa.ExportParameters(includePrivateParameters: true);
        }
        catch (Exception error) when (error is ArgumentException or CryptographicException)
        {
            throw Failure(PatchKey.Parse(text) is null
                ? "it is not an unencrypted RSA private key in PEM form, as `tidelock keygen` writes"
                : "it is the public key; sign with the .key file");
        }
        return rsa.KeySize is >= PatchKey.MinimumBits and <= PatchKey.MaximumBits
            ? rsa
            : throw Failure(
                $"it has {rsa.KeySize} bits, not {PatchKey.MinimumBits} to {PatchKey.MaximumBits}");

        UsageException Failure(string reason)
        {
            rsa.Dispose();
            return new($"cannot open key '{path}': {reason}");
        }
    }
}
