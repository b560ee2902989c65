namespace Tidelock.Cli.Tests;

/// <summary>What scripts call to show that <c>-r</c> loaded this assembly.</summary>
public static class Greeter
{
    public static string Greet(string name) => $"Hello, {name}";

    public static void Refuse() => throw new InvalidOperationException("not today");
}
