using System;

namespace Tidelock
{
    /// <summary>Makes the host's own generic classes, which a build with no JIT may lack.</summary>
    internal static class Instances
    {
        /// <summary>Null if the build has no code for these type arguments.</summary>
        public static T? TryCreate<T>(Type definition, Type[] types, params object?[] arguments) where T
            : class
        {
            try
            {
                return (T)Activator.CreateInstance(definition.MakeGenericType(types), arguments)!;
            }
            catch (Exception exception) when (IsMissingCode(exception.InnerException ?? exception))
            {
                return null;
            }
        }

        // IL2CPP throws an ExecutionEngineException, which .NET has made obsolete.
        private static bool IsMissingCode(Exception exception) =>
            exception is NotSupportedException or MissingMethodException
                || exception.GetType().Name == "ExecutionEngineException";
    }
}
