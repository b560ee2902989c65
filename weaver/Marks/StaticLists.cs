using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Finds the marked static members that list types. Only running them tells which types.
    /// </summary>
    public static class StaticLists
    {
        /// <summary>Each list, with the flags of its mark. A mark on any field is taken for a list.</summary>
        public static IEnumerable<(IMemberDefinition Member, int Flags)> In(ModuleDefinition module) =>
            from type in module.GetTypes()
            from member in type.Fields.Concat<IMemberDefinition>(type.Properties.Where(IsList))
            let flags = MarkedMethods.FlagsOn(member)
            where flags != null
            select (member, (int)flags.Value);

        // A mark on any other property is for its accessors.
        internal static bool IsList(PropertyDefinition property) =>
            property.GetMethod is { IsStatic: true } && property.PropertyType switch
            {
                ArrayType array => IsType(array.ElementType),
                GenericInstanceType { GenericArguments: { Count: 1 } } list => IsType(list.FirstArgument()),
                _ => false,
            };

        private static bool IsType(TypeReference type) => type.FullName == "System.Type";
    }
}
