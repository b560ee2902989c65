namespace Tidelock.Tool;

/// <summary>A mistake on the command line, which is reported without a stack trace.</summary>
internal sealed class UsageException(string message) : Exception(message);
