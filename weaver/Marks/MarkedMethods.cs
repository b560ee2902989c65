using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>The values of Tidelock.HotfixFlag that have an effect.</summary>
    [Flags]
    internal enum Omit
    {
        Properties = 4,
        NotPublic = 8,
        CompilerGenerated = 128,
        BaseProxies = 256,
        Unsupported = 512,
    }

    /// <summary>Decides which methods of a module are to be woven. The nearest mark decides.</summary>
    internal sealed class MarkedMethods
    {
        public const string Mark = "Tidelock.HotfixAttribute";

        public readonly List<(MethodDefinition Method, Omit Flags)> Methods = new();
        public readonly List<WeaveError> Errors = new();

        private const string Exemption = "Tidelock.HotfixIgnoreAttribute";

        public MarkedMethods(ModuleDefinition module, IReadOnlyDictionary<string, int> listed)
        {
            Omit? ofAssembly = FlagsOn(module.Assembly);
            foreach (TypeDefinition type in module.GetTypes())
            {
                Omit? flags = FlagsOn(type);
                if (flags == null && !IsHidden(type))
                    flags = listed.TryGetValue(type.ReflectionName(), out int bits) ? (Omit)bits : ofAssembly;
                foreach (MethodDefinition method in type.Methods)
                    Consider(method, type.Attribute(Exemption) == null ? flags : null);
            }
        }

        public static Omit? FlagsOn(ICustomAttributeProvider owner) =>
            owner.Attribute(Mark) is CustomAttribute mark
                ? (Omit)(int)mark.ConstructorArguments[0].Value
                : null;

        // Lambdas and state machines have no name that a patch could give. Their method is patched instead.
        private static bool IsHidden(IMemberDefinition member) =>
            member.Name.StartsWith("<", StringComparison.Ordinal)
            || (member is TypeDefinition { IsNested: true } && IsHidden(member.DeclaringType));

        private static bool IsLeftOut(MethodDefinition method, Omit flags) =>
            !method.HasBody || IsHidden(method) || (method.IsConstructor && method.IsStatic)
            || (flags.HasFlag(Omit.NotPublic) && !method.IsPublic)
            || (flags.HasFlag(Omit.Properties) && (method.IsGetter || method.IsSetter))
            || (flags.HasFlag(Omit.CompilerGenerated) && (method.HasCompilerMark("CompilerGenerated")
                || method.DeclaringType.HasCompilerMark("CompilerGenerated")));

        // The method, and the property or event whose accessor it is.
        private static IEnumerable<ICustomAttributeProvider> Declarations(MethodDefinition method)
        {
            yield return method;
            if (!method.IsSpecialName) yield break;
            foreach (PropertyDefinition each in method.DeclaringType.Properties)
            {
                if ((each.GetMethod == method || each.SetMethod == method) && !StaticLists.IsList(each))
                    yield return each;
            }
            foreach (EventDefinition each in method.DeclaringType.Events)
            {
                if (each.AddMethod == method || each.RemoveMethod == method) yield return each;
            }
        }

        private void Consider(MethodDefinition method, Omit? inherited)
        {
            Omit? own = null;
            foreach (ICustomAttributeProvider declaration in Declarations(method))
            {
                if (declaration.Attribute(Exemption) != null) return;
                if ((own = FlagsOn(declaration)) != null) break;
            }
            if ((own ?? inherited) is not Omit flags || (own == null && IsLeftOut(method, flags))) return;

            string? obstacle = IsHidden(method) ? "it has no name that Lua could give" : Obstacles.Of(method);
            if (obstacle == null)
            {
                Methods.Add((method, flags));
            }
            else if (!flags.HasFlag(Omit.Unsupported))
            {
                string remedy = own != null
                    ? "Remove its mark."
                    : "Mark it [HotfixIgnore], or pass HotfixFlag.IgnoreUnsupported.";
                string message = $"Lua cannot replace {method.Describe()}: {obstacle}. {remedy}";
                Errors.Add(new WeaveError(WeaveCode.Unsupported, message, method));
            }
        }
    }
}
