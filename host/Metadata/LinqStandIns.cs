using System;
using System.Linq;
using System.Reflection;

namespace Tidelock
{
    /// <summary>Says when a call of LINQ from Lua goes to <see cref="LuaEnumerable"/>.</summary>
    internal static class LinqStandIns
    {
        private static readonly MethodInfo[] All =
            typeof(LuaEnumerable).GetMethods(BindingFlags.Public | BindingFlags.Static);

        /// <summary>
        /// What stands in for a generic method with these type arguments, or null. Overloads that differ only
        /// in the result of their selector get the same one, and so no longer tie.
        /// </summary>
        public static HostMethod? Find(HostMethod definition, Type[] types, Type[] arguments)
        {
            if (definition.Owner.Type != typeof(Enumerable)) return null;
            Type element = types[0];
            bool hasSelector = arguments.Length == 2 && arguments[1] == typeof(LuaFunction);
            bool hasObjects =
                arguments.Length == 1 && element == typeof(object) && arguments[0] != typeof(LuaTable);
            if (!hasSelector && !hasObjects) return null;

            MethodInfo? found = Array.Find(
                All, each => each.Name == definition.Name && each.GetParameters().Length == arguments.Length);
            if (found is { IsGenericMethodDefinition: true })
            {
                // With no JIT there is code only for reference types, and LINQ's own may have been marked.
                bool hasCode = !element.IsValueType || CodeSource.Current is EmittedCode;
                found = hasCode ? Generics.MakeMethod(found, new[] { element }) : null;
            }
            return found == null ? null : MethodRegistry.Of(found);
        }
    }
}
