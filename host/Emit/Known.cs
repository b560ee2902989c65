using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>The host's own members that emitted code uses.</summary>
    internal static class Known
    {
        private const BindingFlags Any =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        public static FieldInfo Field(Type type, string name) => type.GetField(name, Any)!;

        public static MethodInfo Method(Type type, string name) => type.GetMethod(name, Any)!;
    }
}
