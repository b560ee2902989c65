using System.CommandLine;
using System.Security.Cryptography;
using System.Text;

namespace Tidelock.Tool;

/// <summary><c>tidelock keygen</c>: makes the pair of keys that patch sets are signed with.</summary>
internal sealed class KeygenCommand : Command
{
    private const int Bits = 3072;

    private readonly Argument<string> name = new("NAME")
    {
        Description = "Writes NAME.key, to keep secret, and NAME.pub, to build into the app.",
    };

    public KeygenCommand() : base("keygen", "Make a pair of keys for signing patch sets.")
    {
        Add(name);
        SetAction(Run);
    }

    private void Run(ParseResult parsed)
    {
        string secret = parsed.GetRequiredValue(name) + ".key", open = Path.ChangeExtension(secret, "pub");
        if (Array.Find([secret, open], Path.Exists) is string existing)
            throw new UsageException(
                $"'{existing}' exists, and shipped apps may depend on it; choose another name");

        using var rsa = RSA.Create(Bits);
        var key = new PatchKey(rsa.ExportParameters(false));
        byte[] pem = Encoding.ASCII.GetBytes(rsa.ExportPkcs8PrivateKeyPem() + "\n");
        OutputFile.Write(secret, pem, mayReplace: false, isSecret: true);
        OutputFile.Write(open, Encoding.ASCII.GetBytes($"{key}\n"), mayReplace: false);
        Console.WriteLine($"{secret}: private key {key.Id}; keep it out of the app and of version control");
        Console.WriteLine($"{open}: public key; give its text to PatchStore");
    }
}
