using PrettyPrompt;
using PrettyPrompt.Completion;
using PrettyPrompt.Consoles;
using PrettyPrompt.Documents;

namespace Tidelock.Tool;

/// <summary>The REPL on a terminal: history, entries of several lines, and completion.</summary>
internal sealed class LineEditor(Evaluator evaluator) : PromptCallbacks
{
    private const int InterruptedExitCode = 130;

    private static readonly KeyPress NewLine =
        new(new ConsoleKeyInfo('\n', ConsoleKey.Enter, shift: true, alt: false, control: false));

    private static readonly KeyPress OpenList =
        new(new ConsoleKeyInfo(' ', ConsoleKey.Spacebar, shift: false, alt: false, control: true));

    private int interruptions;
    private bool isListOpen;

    public static bool IsPossible => !Console.IsInputRedirected && !Console.IsOutputRedirected
        && Environment.GetEnvironmentVariable("TERM") != "dumb" && Console.WindowWidth > 0;

    public async Task RunAsync()
    {
        Console.WriteLine("Tab completes, Up recalls, Ctrl+C interrupts and Ctrl+D leaves.");
        var keys = new KeyBindings(commitCompletion: new(new KeyPressPattern(ConsoleKey.Tab)));
        await using var prompt = new Prompt(HistoryFile(), this, configuration: new(keys, tabSize: 2));

        // The first stops Lua code. The second is for a call into C# that does not return.
        Console.CancelKeyPress += (_, press) =>
        {
            press.Cancel = true;
            if (Interlocked.Increment(ref interruptions) > 1)
                Environment.Exit(InterruptedExitCode);
        };

        while (await prompt.ReadLineAsync() is var entry and not KeyPressCallbackResult)
        {
            if (entry.IsSuccess)
                evaluator.Evaluate(entry.Text, () => Volatile.Read(ref interruptions) > 0);
            (interruptions, isListOpen) = (0, false);
        }
    }

    protected override IEnumerable<(KeyPressPattern, KeyPressCallbackAsync)> GetKeyPressCallbacks() =>
    [
        (new(ConsoleModifiers.Control, ConsoleKey.D),
            (text, _, _) => Task.FromResult(text == "" ? new KeyPressCallbackResult("", "") : null)),
    ];

    protected override Task<KeyPress> TransformKeyPressAsync(
        string text, int caret, KeyPress keyPress, CancellationToken cancellationToken) =>
        Task.FromResult(keyPress.ConsoleKeyInfo switch
        {
            { Key: ConsoleKey.Enter, Modifiers: 0 } when evaluator.IsUnfinished(text) => NewLine,
            { Key: ConsoleKey.Tab, Modifiers: 0 }
                when !isListOpen && caret > 0 && !char.IsWhiteSpace(text[caret - 1]) => OpenList,
            _ => keyPress,
        });

    protected override Task CompletionWindowOpenedAsync(string text, int caret, CancellationToken token) =>
        Task.FromResult(isListOpen = true);

    protected override Task CompletionWindowClosedAsync(string text, int caret, CancellationToken token) =>
        Task.FromResult(isListOpen = false);

    protected override Task<bool> ShouldOpenCompletionWindowAsync(
        string text, int caret, KeyPress keyPress, CancellationToken cancellationToken) =>
        Task.FromResult(keyPress.ConsoleKeyInfo.KeyChar is '.' or ':');

    protected override Task<IReadOnlyList<CompletionItem>> GetCompletionItemsAsync(
        string text, int caret, TextSpan spanToBeReplaced, CancellationToken cancellationToken) =>
        Task.FromResult<IReadOnlyList<CompletionItem>>(
            [.. evaluator.Complete(text[..spanToBeReplaced.Start]).Select(name => new CompletionItem(name))]);

    private static string? HistoryFile()
    {
        try
        {
            string data = Environment.GetFolderPath(
                Environment.SpecialFolder.LocalApplicationData, Environment.SpecialFolderOption.Create);
            string folder = Path.Join(data, "tidelock"), file = Path.Join(folder, "history");
            if (OperatingSystem.IsWindows())
                Directory.CreateDirectory(folder);
            else
                Directory.CreateDirectory(
                    folder, UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute);
            File.AppendAllText(file, "");
            return file;
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            Console.Error.WriteLine($"tidelock: the history will not be saved: {error.Message}");
            return null;
        }
    }
}
