using System.Text;
using CliWrap;
using CliWrap.Buffered;

namespace Tidelock.Cli.Tests;

/// <summary>Gives each test a folder of its own, and runs the real tool in it.</summary>
public abstract class ToolTest : IDisposable
{
    private static readonly string Tool = Path.Combine(AppContext.BaseDirectory, "Tidelock.Tool.dll");

    private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("tidelock-");

    protected sealed record Outcome(int ExitCode, string Output, string Error);

    /// <summary>An assembly that the tool does not load by itself. It holds <see cref="Greeter"/>.</summary>
    protected static string GreeterAssembly => typeof(Greeter).Assembly.Location;

    public void Dispose() => folder.Delete(recursive: true);

    protected static Outcome Success(string output) => new(0, output, "");

    protected static Outcome Failure(string message) => new(1, "", $"tidelock: {message}\n");

    protected string PathOf(string path) => Path.Combine(folder.FullName, path);

    protected void Write(string path, string text) => Write(path, Encoding.UTF8.GetBytes(text));

    protected void Write(string path, byte[] bytes)
    {
        var file = new FileInfo(PathOf(path));
        file.Directory!.Create();
        File.WriteAllBytes(file.FullName, bytes);
    }

    protected Command Start(params string[] arguments) => CliWrap.Cli.Wrap("dotnet")
        .WithArguments([Tool, .. arguments])
        .WithWorkingDirectory(folder.FullName)
        .WithValidation(CommandResultValidation.None);

    protected Task<Outcome> Run(params string[] arguments) => Pipe("", arguments);

    protected async Task<Outcome> Pipe(string input, params string[] arguments)
    {
        using var timeout = new CancellationTokenSource(TimeSpan.FromMinutes(1));
        BufferedCommandResult result = await Start(arguments)
            .WithStandardInputPipe(PipeSource.FromBytes(Encoding.UTF8.GetBytes(input)))
            .ExecuteBufferedAsync(Encoding.UTF8, timeout.Token);
        return new Outcome(
            result.ExitCode,
            result.StandardOutput.ReplaceLineEndings("\n"),
            result.StandardError.ReplaceLineEndings("\n"));
    }
}
