using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Runs an assembly's static lists, which may be any query over its types. It loads the assembly into
    /// this process, but only if there is a list.
    /// </summary>
    internal sealed class ListedTypes
    {
        public readonly Dictionary<string, int> Flags = new();
        public readonly List<WeaveError> Errors = new();

        private const BindingFlags Static =
            BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        public ListedTypes(ModuleDefinition module, AssemblyImage image, References references)
        {
            Assembly? loaded = null;
            AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) =>
            {
                string name = new AssemblyName(wanted.Name).Name;
                if (name == module.Assembly.Name.Name) return loaded;
                return references.PathOf(name) is string path ? Assembly.LoadFrom(path) : null;
            };
            foreach ((IMemberDefinition list, int flags) in StaticLists.In(module))
            {
                try
                {
                    loaded ??= Assembly.Load(image.Code);
                    foreach (Type? type in Evaluate(loaded, list)) Add(list, type, flags, loaded);
                }
                catch (Exception failure)
                {
                    Exception cause = failure is ReflectionTypeLoadException { LoaderExceptions: var causes }
                        ? causes[0]
                        : failure.GetBaseException();
                    Refuse(list, $"cannot be evaluated: {cause.GetType().Name}: {cause.Message.Trim()}");
                }
            }
        }

        private IEnumerable<Type?> Evaluate(Assembly assembly, IMemberDefinition list)
        {
            Type owner = assembly.ManifestModule.ResolveType(list.DeclaringType.MetadataToken.ToInt32());
            object? value = list is FieldDefinition
                ? owner.GetField(list.Name, Static)?.GetValue(null)
                : owner.GetProperty(list.Name, Static)?.GetValue(null);
            if (value is IEnumerable<Type> types) return types;
            Refuse(list, "must be static, and hold a collection of Type");
            return Array.Empty<Type>();
        }

        private void Add(IMemberDefinition list, Type? type, int flags, Assembly own)
        {
            if (type is { IsConstructedGenericType: true }) type = type.GetGenericTypeDefinition();
            if (type == null)
            {
                Refuse(list, "holds a null");
            }
            else if (type.Assembly == own)
            {
                Flags[type.FullName] = Flags.GetValueOrDefault(type.FullName) | flags;
            }
            else if (!type.CustomAttributes.Any(each => each.AttributeType.Name == "WovenAttribute"))
            {
                Refuse(list, $"names {type}, which is in the assembly {type.Assembly.GetName().Name}. "
                    + "Each assembly is woven as it is built, so mark or list the type there");
            }
        }

        private void Refuse(IMemberDefinition list, string problem) => Errors.Add(new WeaveError(
            WeaveCode.BadList,
            $"the [Hotfix] list '{list.DeclaringType.FullName}.{list.Name}' {problem}",
            (list as PropertyDefinition)?.GetMethod));
    }
}
