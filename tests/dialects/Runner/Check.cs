using System;
using Tidelock;

namespace DialectTests
{
    /// <summary>Assertions that also run on Mono, which xunit does not.</summary>
    public static class Check
    {
        public static void Equal<T>(T expected, T actual)
        {
            if (!Equals(expected, actual)) throw new Exception($"expected <{expected}>, got <{actual}>");
        }

        public static T Throws<T>(Action action, string part) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception) when (exception.Message.Contains(part))
            {
                return exception;
            }
            throw new Exception($"expected a {typeof(T).Name} with '{part}'");
        }

        /// <summary>Reflection boxes, so there it only runs the action.</summary>
        public static void MakesNoGarbage(Action action)
        {
            for (int i = 0; i < 100; i++) action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 1000; i++) action();
            long bytesEach = (GC.GetAllocatedBytesForCurrentThread() - before) / 1000;
            if (LuaCode.Mode != CodeMode.Reflection) Equal(0, bytesEach);
        }
    }
}
