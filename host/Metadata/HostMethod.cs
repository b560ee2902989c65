using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>What running a <see cref="HostMethod"/> does.</summary>
    internal enum Operation
    {
        Call,

        /// <summary>Runs the method's own body, as C#'s <c>base</c> does, and never an override.</summary>
        CallBody,
        Construct,
        ConstructDefault,
        GetField,
        SetField,
        GetElement,
        SetElement,

        /// <summary>Nothing: it only gives the shape of a call to Lua.</summary>
        None,
    }

    /// <summary>
    /// Anything that has a frame: a method, a constructor, an accessor of a field or an array, or a bare
    /// signature. <see cref="MethodRegistry"/> owns it, and any thread may use it.
    /// </summary>
    internal sealed unsafe class HostMethod : Numbered
    {
        public readonly Operation Operation;
        public readonly string Name;
        public readonly HostType Owner;
        public readonly MemberInfo? Member;
        public readonly MethodFlags Flags;
        public readonly HostType Result = TypeRegistry.Get(Kind.Void);
        public readonly Parameter[] Parameters = Array.Empty<Parameter>();
        public readonly int TypeParameterCount;

        /// <summary>Why Lua cannot call it, or null.</summary>
        public readonly string? Problem;

        private volatile IntPtr description;

        /// <summary>For an operation that has no member in metadata.</summary>
        public HostMethod(Operation operation, HostType owner, string name, Type result, Type[] parameters)
        {
            Operation = operation;
            Owner = owner;
            Name = name;
            if (operation is Operation.ConstructDefault or Operation.None) Flags = MethodFlags.Static;
            Result = TypeRegistry.Of(result);
            Parameters = Array.ConvertAll(parameters, type => new Parameter(type));
            Problem = MethodProblems.OfCallFromLua(this);
        }

        /// <summary>For a bare signature that errors should call by a member's name.</summary>
        public HostMethod(HostType owner, string name, Type result, Parameter[] parameters)
            : this(Operation.None, owner, name, result, Type.EmptyTypes) => Parameters = parameters;

        public HostMethod(Operation operation, HostType owner, MemberInfo member)
        {
            Operation = operation;
            Owner = owner;
            Name = Woven.StandInAttribute.Of(member)?.Name ?? member.Name;
            Member = member;
            try
            {
                if (member is FieldInfo field)
                {
                    if (field.IsStatic) Flags = MethodFlags.Static;
                    if (operation == Operation.GetField) Result = TypeRegistry.Of(field.FieldType);
                    else Parameters = new[] { new Parameter(field.FieldType) };
                }
                else
                {
                    var method = (MethodBase)member;
                    if (method.IsStatic || method is ConstructorInfo) Flags = MethodFlags.Static;
                    Flags |= OriginOf(method);
                    if (method.IsGenericMethodDefinition)
                        TypeParameterCount = method.GetGenericArguments().Length;
                    Result = method is MethodInfo info
                        ? TypeRegistry.Of(info.ReturnType.WithoutRef())
                        : owner;
                    Parameters = ParametersOf(method);
                }
                Problem = MethodProblems.OfCallFromLua(this);
            }
            catch (Exception exception) when (exception.IsLoadFailure())
            {
                Problem = "a type that it uses cannot be loaded: " + exception.Message;
            }
        }

        public bool IsStatic => (Flags & MethodFlags.Static) != 0;

        public bool ReturnsByRef => Member is MethodInfo { ReturnType: { IsByRef: true } };

        public NativeMethod* Description =>
            (NativeMethod*)(description != IntPtr.Zero ? description : description = (IntPtr)Describe());

        public string NameWithTypeArguments => Member is MethodInfo { IsGenericMethod: true } generic
            ? $"{this}<{string.Join(", ", Array.ConvertAll(generic.GetGenericArguments(), TypeNames.Short))}>"
            : ToString();

        public override string ToString() => Owner + "." + Name;

        private static MethodFlags OriginOf(MethodBase method)
        {
            bool isGeneric = method.IsGenericMethod && !method.IsGenericMethodDefinition;
            bool isExtension = method.IsStatic && method.IsDefined(typeof(ExtensionAttribute), false);
            return (isGeneric ? MethodFlags.Generic : 0) | (isExtension ? MethodFlags.Extension : 0);
        }

        private static Parameter[] ParametersOf(MethodBase method)
        {
            ParameterInfo[] declared = method.GetParameters();
            var parameters = new Parameter[declared.Length];
            for (int i = 0; i < declared.Length; i++)
                parameters[i] = new Parameter(declared[i], isLast: i == declared.Length - 1);
            return parameters;
        }

        private NativeMethod* Describe()
        {
            NativeParameter* parameters = NativeHeap.New<NativeParameter>(Parameters.Length);
            for (int i = 0; i < Parameters.Length; i++)
                parameters[i] =
                    new NativeParameter { Type = Parameters[i].Type.Id, Flags = Parameters[i].Flags };

            NativeMethod* native = NativeHeap.New<NativeMethod>();
            *native = new NativeMethod
            {
                Name = NativeHeap.NewText(Name),
                Problem = NativeHeap.NewText(Problem),
                Parameters = parameters,
                ParameterCount = Parameters.Length,
                Flags = Flags,
                TypeParameterCount = TypeParameterCount,
                Owner = Owner.Id,
                Result = Result.Id,
            };
            return native;
        }
    }
}
