using System.CommandLine;
using System.Text;
using Tidelock;
using Tidelock.Tool;

Console.OutputEncoding = Encoding.UTF8;
PackedLibraries.Register();

// A RootCommand would take its name from the assembly.
var tidelock = new Command("tidelock", "Runs Lua scripts that call .NET.")
{
    HelpWithExamples.Option(), new VersionOption(), new RunCommand(), new ReplCommand(),
    new KeygenCommand(), new PackCommand(),
    new CheckCommand(), new ExportsCommand(), new ExpandCommand(), new HintsCommand(),
};

try
{
    // Without response files, a script's arguments may start with '@'.
    return tidelock
        .Parse(args, new ParserConfiguration { ResponseFileTokenReplacer = null })
        .Invoke(new InvocationConfiguration { EnableDefaultExceptionHandler = false });
}
catch (LuaException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
catch (Exception error) when (error is UsageException or PatchException or NotSupportedException)
{
    Console.Error.WriteLine($"tidelock: {error.Message}");
    return 1;
}
