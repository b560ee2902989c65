using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>A parameter of a <see cref="HostMethod"/>. Immutable.</summary>
    internal sealed class Parameter
    {
        /// <summary>Never a by-reference type.</summary>
        public readonly HostType Type;
        public readonly ParameterFlags Flags;

        /// <summary>Also true of `in`, which the core sees as a value.</summary>
        public readonly bool IsByRef;

        private readonly ParameterInfo? declaration;

        public Parameter(Type type, ParameterFlags flags = ParameterFlags.None)
        {
            Type = TypeRegistry.Of(type);
            Flags = flags;
        }

        public Parameter(ParameterInfo declaration, bool isLast)
            : this(declaration.ParameterType.WithoutRef())
        {
            this.declaration = declaration;
            IsByRef = declaration.ParameterType.IsByRef;
            if (IsByRef && declaration.IsOut && !declaration.IsIn) Flags = ParameterFlags.Out;
            else if (IsByRef && declaration.IsOut == declaration.IsIn) Flags = ParameterFlags.Ref;

            if (isLast && !IsByRef && IsParams(declaration, Type)) Flags = ParameterFlags.Params;
            else if (declaration.IsOptional && IsInput) Flags |= ParameterFlags.Optional;
        }

        public string Name => declaration?.Name ?? "value";

        /// <summary>Whether it is in the frame on the way to the callee.</summary>
        public bool IsInput => (Flags & ParameterFlags.Out) == 0;

        /// <summary>Whether it is in the frame on the way back.</summary>
        public bool IsOutput => (Flags & (ParameterFlags.Out | ParameterFlags.Ref)) != 0;

        public bool IsOptional => (Flags & ParameterFlags.Optional) != 0;

        /// <summary>Of an optional parameter. Null stands for `default`.</summary>
        public object? DefaultValue
        {
            get
            {
                try
                {
                    return ReflectionHelpers.TypedConstant(declaration!.DefaultValue, Type.Type);
                }
                catch (FormatException)
                {
                    // What older runtimes do with `DateTime time = default`.
                    return null;
                }
            }
        }

        private static bool IsParams(ParameterInfo declaration, HostType type)
        {
            // C# takes `params` from the first declaration; an override need not repeat it.
            if (declaration.Member is MethodInfo { IsVirtual: true } method)
                declaration = method.GetBaseDefinition().GetParameters()[declaration.Position];
            if (type.Type.IsArray) return declaration.IsDefined(typeof(ParamArrayAttribute), false);
            bool isSequence = type.Type.ContainsGenericParameters
                ? type.Type.IsGenericType
                : type.Shape.Concrete != null && type.Shape.Key == null;
            return isSequence && declaration.HasAttribute("ParamCollectionAttribute");
        }
    }
}
