using System;
using System.Collections.Generic;
using System.Linq;

namespace Tidelock.Sweep
{
    /// <summary>Gives generic definitions some type arguments that their constraints allow.</summary>
    static class Samples
    {
        static readonly Type[] Candidates =
        {
            typeof(int), typeof(string), typeof(double), typeof(object), typeof(DayOfWeek), typeof(Action),
            typeof(EventArgs), typeof(Exception), typeof(ObsoleteAttribute),
            typeof(System.Runtime.CompilerServices.TaskAwaiter),
        };

        /// <summary>The definition itself, if no sample fits.</summary>
        public static Type Close(Type type) => !type.IsGenericTypeDefinition
            ? type
            : Choices(type.GetGenericArguments().Length).Select(each => TryClose(type, each))
                .FirstOrDefault(made => made != null) ?? type;

        /// <summary>Null if no sample fits.</summary>
        public static HostMethod? Close(HostMethod definition) => Choices(definition.TypeParameterCount)
            .Select(each => Generics.MakeMethod(definition, each)).FirstOrDefault(made => made != null);

        static Type? TryClose(Type definition, Type[] arguments)
        {
            try
            {
                return Generics.MakeType(TypeRegistry.Of(definition), arguments).Type;
            }
            catch (ArgumentException)
            {
                return null;
            }
        }

        static IEnumerable<Type[]> Choices(int count) =>
            Candidates.Select(type => Enumerable.Repeat(type, count).ToArray());
    }
}
