using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Tidelock
{
    /// <summary>Writes an exception as a Lua error message.</summary>
    internal static class ExceptionText
    {
        private const int MaxInner = 8;
        private const int MaxFrames = 32;
        private const int UsualTraceLength = 128;
        private const string FramePrefix = "\n\t[C#]: in ";

        // Null for a method that traces leave out.
        private static readonly ConditionalWeakTable<MethodBase, string?> UsersNames =
            new ConditionalWeakTable<MethodBase, string?>();

        /// <summary>The type and message of the exception, and of those inside it.</summary>
        public static string Summary(Exception exception)
        {
            string text = "";
            Exception? current = exception;
            for (int depth = 0; current != null
                && depth <= MaxInner; depth++, current = current.InnerException)
            {
                // A message has one trace, at its end.
                string message = MessageOf(current);
                int trace = message.IndexOf(Frame.TraceHeader, StringComparison.Ordinal);
                text = (depth == 0 ? "" : text + " ---> ") + TypeNames.Full(current.GetType()) + ": "
                    + (trace < 0 ? message : message.Substring(0, trace));
            }
            return text;
        }

        /// <summary>
        /// Adds to a message's trace the frames between the throw and <paramref name="called"/>.
        /// </summary>
        public static string WithFrames(string message, Exception exception, HostMethod? called)
        {
            var text = new StringBuilder(message, message.Length + UsualTraceLength);
            if (!message.Contains(Frame.TraceHeader)) text.Append(Frame.TraceHeader);

            string? outermost = null;
            int count = 0;
            foreach (StackFrame? frame in FramesOf(exception))
            {
                if (frame == null || UsersNameOf(frame) is not string name) continue;
                outermost = name;
                if (++count > MaxFrames) continue;
                text.Append(FramePrefix).Append(name);
                if (frame.GetFileLineNumber() > 0)
                    text.Append($" ({frame.GetFileName()}:{frame.GetFileLineNumber()})");
            }
            if (count > MaxFrames) text.Append($"\n\t...\t(skipping {count - MaxFrames} C# frames)");

            // A small method is inlined into its thunk, and leaves no frame.
            if (called?.Member is MethodBase member
                && outermost?.EndsWith(member.Name, StringComparison.Ordinal) != true
                && UsersNameOf(member) is string inlined && called.Owner.Invoke != called)
                text.Append(FramePrefix).Append(inlined);
            return text.ToString();
        }

        private static IEnumerable<StackFrame?> FramesOf(Exception exception)
        {
            var traces = new List<StackTrace>(Platform.TracesBeforeRethrow(exception));
            traces.Add(new StackTrace(exception, fNeedFileInfo: true));
            foreach (StackTrace trace in traces)
            {
                for (int i = 0; i < trace.FrameCount; i++) yield return trace.GetFrame(i);
            }
        }

        private static string MessageOf(Exception exception)
        {
            try
            {
                return exception.Message ?? "";
            }
            catch (Exception failure)
            {
                return $"(its Message threw {TypeNames.Full(failure.GetType())})";
            }
        }

        private static bool IsUsers(MethodBase method)
        {
            if (method.DeclaringType is not Type type || type.Assembly == typeof(Host).Assembly) return false;
            if (CodeSource.IsGlue(type)) return false;
            if (Woven.StandInAttribute.IsWovenIn(method)) return false;
            const string hidden = "StackTraceHiddenAttribute";
            return type.Assembly != typeof(object).Assembly
                || !(method.HasAttribute(hidden) || type.HasAttribute(hidden));
        }

        private static string? UsersNameOf(StackFrame frame)
        {
            if (frame.GetMethod() is MethodBase method) return UsersNameOf(method);

            // With no metadata to tell which frames are plumbing, those of the framework and ours all go.
            return AotPlatform.NamesOf(frame) is (string type, string name)
                && !Assemblies.IsFrameworkName(type)
                && !type.StartsWith("Tidelock.", StringComparison.Ordinal)
                && !type.StartsWith("Internal.", StringComparison.Ordinal)
                ? NameOf(type, name)
                : null;
        }

        private static string? UsersNameOf(MethodBase method) => UsersNames.GetValue(
            method, each => IsUsers(each) ? NameOf(TypeNames.Full(each.DeclaringType!), each.Name) : null);

        private static string NameOf(string type, string method)
        {
            // The body of an async method or an iterator is the MoveNext of a type named "<Method>d__1".
            type = type.Replace('+', '.');
            int start = type.LastIndexOf(".<", StringComparison.Ordinal);
            int end = type.LastIndexOf(">d__", StringComparison.Ordinal);
            return method == "MoveNext" && start > 0 && end > start
                ? type.Substring(0, end).Remove(start + 1, 1)
                : type + "." + method;
        }
    }
}
