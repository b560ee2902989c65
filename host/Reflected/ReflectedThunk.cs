using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>A thunk that boxes its values and uses reflection. Any thread may use it.</summary>
    internal sealed unsafe class ReflectedThunk
    {
        public const string InstantiationAdvice =
            "list the closed type under [LuaCallCSharp], or call the generic method in a method so marked";

        private readonly HostMethod method;
        private readonly MethodInfo? proxy;
        private readonly object?[] defaults;
        private readonly int defaultsSlot;

        public ReflectedThunk(HostMethod method, MethodInfo? proxy = null)
        {
            this.proxy = proxy;
            this.method = method;
            defaults = Array.ConvertAll(
                method.Parameters, each => each.IsOptional ? each.DefaultValue : null);
            defaultsSlot = method.IsStatic ? 0 : 1;
            foreach (Parameter each in method.Parameters) defaultsSlot += each.IsInput ? each.Type.Slots : 0;
        }

        /// <summary>Why reflection cannot run a method that Lua could call, or null.</summary>
        public static string? ProblemOf(HostMethod method) =>
            method.Result.Kind == Kind.Span
                || Array.Exists(method.Parameters, each => each.Type.Kind == Kind.Span)
                ? "a span cannot be boxed"
                : null;

        public void Run(Host host, long* frame)
        {
            HostType owner = method.Owner;
            long* bytes = !method.IsStatic && owner.IsCalledInPlace ? (long*)*frame : null;
            object? self = method.IsStatic ? null
                : bytes != null ? owner.Codec.ReadBoxed(host, bytes)
                : host.Objects.Entries[(int)*frame].Target;
            object?[] arguments = ReadArguments(host, frame);

            object? result;
            try
            {
                result = Operate(self, arguments);
            }
            catch (NotSupportedException missing)
            {
                // What the member itself throws comes wrapped, so this is the runtime's.
                throw new NotSupportedException(
                    $"this build has no code for {method.NameWithTypeArguments}; {InstantiationAdvice}",
                        missing);
            }
            finally
            {
                if (bytes != null && owner.Kind == Kind.Struct) owner.Codec.WriteBoxed(host, bytes, self!);
            }
            WriteResults(host, frame, result, arguments);
        }

        private object?[] ReadArguments(Host host, long* frame)
        {
            object?[] arguments = defaults.Length == 0 ? defaults : new object?[defaults.Length];
            long* next = method.IsStatic ? frame : frame + 1;
            for (int i = 0; i < arguments.Length; i++)
            {
                Parameter parameter = method.Parameters[i];
                if (!parameter.IsInput) continue;
                bool isOmitted = parameter.IsOptional && (frame[defaultsSlot] & (1L << i)) != 0;
                arguments[i] = isOmitted ? defaults[i] : parameter.Type.Codec.ReadBoxed(host, next);
                next += parameter.Type.Slots;
            }
            return arguments;
        }

        private object? Operate(object? self, object?[] arguments)
        {
            switch (method.Operation)
            {
                case Operation.Call or Operation.CallBody:
                    return (proxy ?? (MethodInfo)method.Member!).Invoke(self, arguments);
                case Operation.Construct:
                    return ((ConstructorInfo)method.Member!).Invoke(arguments);
                case Operation.ConstructDefault:
                    return Activator.CreateInstance(method.Result.Type);
                case Operation.GetField:
                    return ((FieldInfo)method.Member!).GetValue(self);
                case Operation.SetField:
                    ((FieldInfo)method.Member!).SetValue(self, arguments[0]);
                    return null;
                case Operation.GetElement:
                    return ((Array)self!).GetValue((int)arguments[0]!);
                case Operation.SetElement:
                    ((Array)self!).SetValue(arguments[1], (int)arguments[0]!);
                    return null;
                default:
                    throw new InvalidOperationException($"{method.Name} is only a signature");
            }
        }

        private void WriteResults(Host host, long* next, object? result, object?[] arguments)
        {
            if (method.Result.Kind != Kind.Void) method.Result.Codec.WriteBoxed(host, next, result!);
            next += method.Result.Slots;
            for (int i = 0; i < arguments.Length; i++)
            {
                Parameter parameter = method.Parameters[i];
                if (!parameter.IsOutput) continue;
                parameter.Type.Codec.WriteBoxed(host, next, arguments[i]!);
                next += parameter.Type.Slots;
            }
        }
    }
}
