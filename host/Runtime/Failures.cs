using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Tidelock
{
    /// <summary>Turns exceptions into failures and back. A host owns it, and it needs the gate.</summary>
    internal sealed unsafe class Failures
    {
        private const int MaxRemembered = 16;

        // The core may shorten a long message.
        private const int MaxLineLength = 200;

        private static readonly byte[] LastResort =
            Encoding.UTF8.GetBytes("a C# exception could not be described");

        // Scripts see an exception as a string, which they may pass on inside another. So when a failure
        // comes back, its text is all there is to find the original by. The newest is last.
        private readonly List<Original> remembered = new List<Original>();

        /// <summary>
        /// Writes the failure of the method or request <paramref name="id"/>. Never throws.
        /// </summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public Status Write(Host host, Failure* failure, Exception exception, int id)
        {
            try
            {
                return Describe(host, failure, exception, id > 0 ? MethodRegistry.Get(id) : null);
            }
            catch (Exception)
            {
                host.Scratch.WriteOnly(&failure->Message, LastResort);
                failure->Value.Tag = Tag.Nil;
                return Status.Failed;
            }
        }

        public LuaException Read(Host host, Failure* failure)
        {
            string message = Encoding.UTF8.GetString(Values.BytesOf(&failure->Message));
            object? value = Values.Read(host, &failure->Value);
            Original? original = remembered.FindLast(each => message.Contains(each.Line));
            Exception? cause = original?.Exception ?? host.Watchdog?.Cause;
            return host.Front?.Failure(message, cause, value) ?? new LuaException(message, cause, value);
        }

        public void Forget() => remembered.Clear();

        // A value that this environment cannot take is left out, since the message matters more.
        private static object? ValueFor(Host host, LuaException exception) =>
            exception.Value is LuaBase held && (held.Host != host || held.Reference == 0)
                ? null
                : exception.Value;

        private Status Describe(Host host, Failure* failure, Exception exception, HostMethod? method)
        {
            while (exception is TargetInvocationException { InnerException: Exception inner })
                exception = inner;
            LuaException? fromLua = exception is LuaException { BeganInLua: true } lua ? lua : null;

            // All of this may run a user's code, so it comes before the frame is written.
            string summary = fromLua?.Message ?? ExceptionText.Summary(exception);
            byte[] message = Encoding.UTF8.GetBytes(ExceptionText.WithFrames(summary, exception, method));
            if ((fromLua == null ? exception : fromLua.InnerException) is Exception original)
                Remember(summary, original);
            bool isOnDestroyed = fromLua == null && host.Lifetimes.IsOnDestroyed(method, (long*)failure);

            host.Scratch.WriteBytes(&failure->Message, message);
            Values.Write(host, &failure->Value, fromLua == null ? null : ValueFor(host, fromLua));
            if (isOnDestroyed) return Status.FailedOnDestroyed;
            return fromLua == null ? Status.Failed : Status.FailedInLua;
        }

        private void Remember(string summary, Exception exception)
        {
            // Up to the first character that may not come back as it went.
            int end = 0;
            while (end < Math.Min(summary.Length, MaxLineLength) && summary[end] is not ('\n' or '\r' or '\0')
                && !char.IsSurrogate(summary[end]))
                end++;
            if (end == 0) return;

            if (remembered.Count == MaxRemembered) remembered.RemoveAt(0);
            remembered.Add(new Original(summary.Substring(0, end), exception));
        }

        private sealed class Original
        {
            public readonly string Line;
            public readonly Exception Exception;

            public Original(string line, Exception exception)
            {
                Line = line;
                Exception = exception;
            }
        }
    }
}
