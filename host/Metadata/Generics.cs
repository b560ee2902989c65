using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>Gives generic definitions their type arguments.</summary>
    internal static class Generics
    {
        public static HostType MakeType(HostType definition, Type[] arguments)
        {
            if (!AreStorable(arguments))
                throw new ArgumentException(
                    $"{definition} cannot take a span, a pointer, void or an open type");
            try
            {
                return TypeRegistry.Of(definition.Type.MakeGenericType(arguments));
            }
            catch (ArgumentException failure)
            {
                // Mono's own message names neither side.
                string given = string.Join<HostType>(", ", Array.ConvertAll(arguments, TypeRegistry.Of));
                throw new ArgumentException($"<{given}> breaks a constraint of {definition}", failure);
            }
        }

        /// <summary>Null if the arguments do not fit.</summary>
        public static HostMethod? MakeMethod(HostMethod definition, Type[] arguments) =>
            definition.Member is MethodInfo generic && MakeMethod(generic, arguments) is MethodInfo made
                ? definition.Operation == Operation.CallBody
                    ? MethodRegistry.BodyOf(made)
                    : MethodRegistry.Of(made, definition.Owner)
                : null;

        /// <summary>Null if the arguments do not fit.</summary>
        public static MethodInfo? MakeMethod(MethodInfo definition, Type[] arguments)
        {
            if (!definition.IsGenericMethodDefinition || !AreStorable(arguments)) return null;
            try
            {
                return definition.MakeGenericMethod(arguments);
            }
            catch (ArgumentException)
            {
                // Reflection has no other way to test constraints.
                return null;
            }
        }

        private static bool AreStorable(Type[] arguments) =>
            Array.TrueForAll(arguments, type => TypeRegistry.Of(type).IsStorable);
    }
}
