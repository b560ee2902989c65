using System;
using System.Reflection;

namespace Tidelock.Generated
{
    /// <summary>Serves generated code, and reflection for the rest. Any thread may use it.</summary>
    internal sealed unsafe class GeneratedCode : CodeSource
    {
        private readonly bool isStrict;
        private readonly bool prefersReflection;

        public GeneratedCode(CodeMode mode)
        {
            isStrict = mode == CodeMode.Strict;
            prefersReflection = mode == CodeMode.Reflection;
            Roots.ReachShared();
        }

        public override Thunk MakeThunk(HostMethod method)
        {
            if (SharedThunks.Find(method) is Thunk shared) return shared;
            if (method.Operation == Operation.CallBody && method.Member is MethodInfo { IsVirtual: true })
            {
                if (isStrict) Strictness.Admit(method);
                return BodyCall.Make(method);
            }

            string? problem = ReflectedThunk.ProblemOf(method);
            if ((problem != null || !prefersReflection) && FindThunk(method) is Thunk generated)
                return generated;
            if (problem != null)
                throw new NotSupportedException(
                    $"cannot call {method} by reflection: {problem}; mark {method.Owner} [LuaCallCSharp]");
            if (isStrict) Strictness.Admit(method);
            if (ConstantThunk.Serves(method)) return new ConstantThunk(method).Run;
            return new ReflectedThunk(method).Run;
        }

        public override Func<BridgeTarget, object> MakeBridgeFactory(HostType type)
        {
            if (type.Invoke is HostMethod invoke
                && MethodProblems.OfImplementationInLua(invoke) is string problem)
                throw new NotSupportedException($"a Lua function cannot be a {type}: {problem}");

            return (prefersReflection ? Reflect(type) ?? FindBridge(type) : FindBridge(type) ?? Reflect(type))
                ?? throw new NotSupportedException(
                    $"Lua cannot implement {type}, as no code was generated for it; mark it [CSharpCallLua]");
        }

        // With no offset the core uses the field's accessors, which strict mode refuses.
        public override int OffsetOf(FieldInfo field) =>
            isStrict && !Strictness.IsKept(field) ? -1 : FieldOffsets.Measure(field);

        public override long Locate(FieldInfo field)
        {
            if (!field.IsStatic || prefersReflection
                || FindThunk(field.DeclaringType!, Keys.Of(Keys.AddressOf + field.Name)) is not Thunk address)
                return -1;
            try
            {
                long answer;
                address(null!, &answer);
                return answer;
            }
            catch (TypeInitializationException)
            {
                // The accessor will throw it again, where the script can be told.
                return -1;
            }
        }

        public override Type Admit(Type type) => isStrict ? Strictness.Admit(type) : type;

        // No user can mark the framework's internal classes, so a script must get by with their interfaces.
        public override bool Hides(Type type) =>
            type.IsClass && !type.IsSubclassOf(typeof(Cursor)) && IsInternalToLibrary(type);

        /// <summary>Null if none was generated.</summary>
        public static Thunk? FindThunk(HostMethod method)
        {
            if (ExportIndex.IsEmpty) return null;
            string key = MethodKeys.Of(method);
            if (FindThunk(method.Owner.Type, key) is Thunk own) return own;

            // An override shares the thunk of its first declaration, unless it may have other defaults.
            bool isShared = !method.Owner.Type.IsValueType
                && !Array.Exists(method.Parameters, each => each.IsOptional);
            return isShared && method.Member is MethodInfo { IsVirtual: true } overriding
                ? FindThunk(overriding.GetBaseDefinition().DeclaringType!, key)
                : null;
        }

        private static bool IsInternalToLibrary(Type type) => type.IsConstructedGenericType
            ? IsInternalToLibrary(type.GetGenericTypeDefinition())
                || Array.Exists(
                    type.GenericTypeArguments, each => each.IsValueType && IsInternalToLibrary(each))
            : !type.IsVisible && !type.IsArray && Assemblies.IsLibrary(type.Assembly);

        private static Thunk? FindThunk(Type owner, string key)
        {
            foreach (Export export in ExportIndex.Of(owner))
            {
                if (export.FindThunk(key) is Thunk thunk) return thunk;
            }
            return null;
        }

        private static Func<BridgeTarget, object>? FindBridge(HostType type)
        {
            foreach (Export export in ExportIndex.Of(type.Type))
            {
                if (export.FindBridge(type) is { } factory) return factory;
            }
            return null;
        }

        private Func<BridgeTarget, object>? Reflect(HostType type) =>
            ReflectedBridge.MakeFactory(type, onlyShared: isStrict);
    }
}
