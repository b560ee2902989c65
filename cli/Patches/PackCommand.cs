using System.CommandLine;
using System.Security.Cryptography;
using Script = (string Path, byte[] Source);

namespace Tidelock.Tool;

/// <summary><c>tidelock pack</c>: makes a signed patch set.</summary>
internal sealed class PackCommand : Command
{
    private const string Shipped = "shipped";

    private readonly Argument<string?> folder = new("FOLDER")
    {
        Description = "The scripts. A module's name is its path from here.",
        Arity = ArgumentArity.ZeroOrOne,
    };

    private readonly Option<string> key = Needed("--key", "FILE.key", "The private key from keygen.");
    private readonly Option<string> app = Needed("--app", "NAME", "The app that may install the set.");
    private readonly Option<string> appVersion = Needed("--app-version", "TEXT", "That app's exact version.");
    private readonly Option<string> output = Needed("--output", "FILE", "The set to write.", "-o");

    private readonly Option<long> version = new("--version")
    {
        Description = "The set's version: above that of every earlier set for this version of the app.",
        HelpName = "NUMBER",
        Required = true,
    };

    private readonly Option<string> baseSet = new("--base")
    {
        Description = "An earlier whole set. Writes only the difference from it.",
        HelpName = "FILE",
    };

    private readonly Option<string> revert = new("--revert")
    {
        Description = $"In place of FOLDER: go back to an earlier whole set, or to the `{Shipped}` scripts.",
        HelpName = $"FILE|{Shipped}",
    };

    private readonly EngineOption engine = new();

    public PackCommand() : base("pack", "Make a signed patch set from scripts that compile.")
    {
        Add(folder);
        Option[] options = [key, app, appVersion, version, output, baseSet, revert, engine];
        foreach (Option option in options)
            Add(option);
        SetAction(Run);
    }

    private static Option<string> Needed(
        string name, string helpName, string description, params string[] aliases) =>
        new(name, aliases) { Description = description, HelpName = helpName, Required = true };

    private static string NameFrom(ParseResult parsed, Option<string> option) =>
        parsed.GetRequiredValue(option) is var text && ScriptPath.IsName(text) && text == text.Trim()
            ? text
            : throw new UsageException(
                $"{option.Name} must be 1 to {PatchLimits.NameBytes} bytes, with no space around it");

    private static (PatchHeader Header, ScriptListing Listing, List<Script> Scripts) ReadEarlier(
        string path, PatchHeader next, RSA rsa) => InputFile.Open("patch set", path, file =>
    {
        using Stream stream = File.OpenRead(file);
        var header = PatchHeader.Read(stream, new(rsa.ExportParameters(false)), next.App, next.AppVersion);
        if (!header.IsWhole)
            throw new UsageException(
                $"'{path}' is a difference; name the whole set of version {header.Version}");
        if (header.Version >= next.Version)
            throw new UsageException($"--version must be above {header.Version}, the version of '{path}'");

        var zip = new MemoryStream();
        header.CopyArchive(stream, zip);
        using var archive = new ScriptArchive(zip);
        return (header, archive.Verify(header), archive.Scripts.ToList());
    });

    private void Run(ParseResult parsed)
    {
        var header = new PatchHeader
        {
            App = NameFrom(parsed, app),
            AppVersion = NameFrom(parsed, appVersion),
            Version = parsed.GetRequiredValue(version),
        };
        if (header.Version is < 1 or >= long.MaxValue - 1)
            throw new UsageException($"--version must be from 1 to {long.MaxValue - 2}");
        string target = parsed.GetRequiredValue(output);
        if (File.Exists(target))
            throw new UsageException($"'{target}' exists, and may have been published; choose another name");

        using RSA rsa = PrivateKey.Read(parsed.GetRequiredValue(key));
        List<Script> scripts = (parsed.GetValue(folder), parsed.GetValue(revert)) switch
        {
            (string source, null) => PatchSource.Read(source, parsed.GetValue(engine)),
            (null, Shipped) => [],
            (null, string earlier) => ReadEarlier(earlier, header, rsa).Scripts,
            _ => throw new UsageException("give either FOLDER or --revert"),
        };
        ScriptListing? older = null;
        if (parsed.GetValue(baseSet) is string path)
        {
            (PatchHeader baseHeader, older, _) = ReadEarlier(path, header, rsa);
            header.BaseVersion = baseHeader.Version;
        }

        byte[] set = PatchWriter.Pack(header, scripts, older, rsa);
        OutputFile.Write(target, set, mayReplace: false);
        string kind = header.IsWhole ? "whole" : $"as a difference from version {header.BaseVersion}";
        Console.WriteLine(
            $"{target}: version {header.Version} for {header.App} {header.AppVersion}, {kind}; "
            + $"scripts: {scripts.Count}, bytes: {set.Length}");
    }
}
