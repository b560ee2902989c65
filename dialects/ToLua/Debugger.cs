using System;

namespace Tidelock.ToLua
{
    /// <summary>How serious a line of the log is.</summary>
    public enum LogLevel
    {
        /// <summary>News, and what scripts print.</summary>
        Info,

        /// <summary>Perhaps a mistake.</summary>
        Warning,

        /// <summary>A failure.</summary>
        Error,
    }

    /// <summary>ToLua's log, where a <see cref="LuaState"/> also prints.</summary>
    public static class Debugger
    {
        /// <summary>Whether anything is written.</summary>
        public static bool useLog { get; set; } = true;

        /// <summary>Gets each line: the console by default, and in Unity its log.</summary>
        public static Action<LogLevel, string> Output { get; set; } =
            (_, line) => Console.Out.WriteLine(line);

        /// <summary>Logs a value, or with arguments a format.</summary>
        public static void Log(object? message, params object?[] args) => Write(LogLevel.Info, message, args);

        /// <inheritdoc cref="Log"/>
        public static void LogWarning(object? message, params object?[] args) =>
            Write(LogLevel.Warning, message, args);

        /// <inheritdoc cref="Log"/>
        public static void LogError(object? message, params object?[] args) =>
            Write(LogLevel.Error, message, args);

        /// <summary>Logs an exception as an error.</summary>
        public static void LogException(Exception exception) => LogError(exception);

        private static void Write(LogLevel level, object? message, object?[]? args)
        {
            string text = message?.ToString() ?? "null";
            args ??= new object?[] { null };
            if (useLog) Output(level, args.Length > 0 ? string.Format(null, text, args) : text);
        }
    }
}
