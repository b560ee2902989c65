using System;
using System.Reflection;
using Tidelock.Generated;

namespace Tidelock
{
    /// <summary>
    /// Runs a virtual method's own body, which neither C# nor reflection can do from outside the class, by
    /// calling its address. Any thread may use it.
    /// </summary>
    internal abstract unsafe class BodyCall
    {
        private const int MaxParameters = 4;

        protected HostMethod Method { get; private set; } = null!;

        protected void* Code { get; private set; }

        public static Thunk Make(HostMethod method)
        {
            var body = (MethodInfo)method.Member!;
            if (ProblemOf(method, body) is string problem) return Instead(method, problem);

            // IL2CPP gives the method's description, and not its code.
            IntPtr code = body.MethodHandle.GetFunctionPointer();
            if (code == body.MethodHandle.Value)
                return Instead(method, "this runtime gives no address for it");

            Type[] types = { typeof(object), typeof(object), typeof(object), typeof(object), typeof(object) };
            for (int i = 0; i < method.Parameters.Length; i++) types[i] = method.Parameters[i].Type.Type;
            if (method.Result.Kind != Kind.Void) types[MaxParameters] = method.Result.Type;
            if (Instances.TryCreate<BodyCall>(typeof(BodyCall<,,,,>), types) is not BodyCall call)
                return Instead(method, "no class that overrides it is marked [LuaCallCSharp]");
            call.Method = method;
            call.Code = (void*)code;
            return call.Run;
        }

        protected abstract void Run(Host host, long* frame);

        // In these cases an instance method is not called as a static one that takes `this` first.
        private static string? ProblemOf(HostMethod method, MethodInfo body)
        {
            if (body.IsGenericMethod || !body.DeclaringType!.IsClass)
                return "it is generic, or not a class's";
            if (method.ReturnsByRef
                || method.Result.Kind is Kind.Decimal or Kind.Struct or Kind.Boxed or > Kind.Class)
                return "it returns a struct or a reference";
            return method.Parameters.Length > MaxParameters
                || Array.Exists(
                    method.Parameters, each => each.IsByRef || each.IsOptional || !each.Type.IsStorable)
                ? $"it takes a span, an optional or by-reference parameter, or more than {MaxParameters}"
                : null;
        }

        private static Thunk Instead(HostMethod method, string problem) =>
            BaseProxies.MakeThunk(method, $"with no JIT, base() cannot call {method}: {problem}");
    }

    internal sealed unsafe class BodyCall<T1, T2, T3, T4, TResult> : BodyCall
    {
        protected override void Run(Host host, long* frame)
        {
            object self = Frames.This<object>(new CallFrame(host, frame));
            int count = Method.Parameters.Length;
            long* next = frame + 1;
            T1 a = count > 0 ? Take<T1>(host, ref next) : default!;
            T2 b = count > 1 ? Take<T2>(host, ref next) : default!;
            T3 c = count > 2 ? Take<T3>(host, ref next) : default!;
            T4 d = count > 3 ? Take<T4>(host, ref next) : default!;

            if (Method.Result.Kind != Kind.Void)
            {
                Codec<TResult>.Instance.Write(host, frame, count switch
                {
                    0 => ((delegate*<object, TResult>)Code)(self),
                    1 => ((delegate*<object, T1, TResult>)Code)(self, a),
                    2 => ((delegate*<object, T1, T2, TResult>)Code)(self, a, b),
                    3 => ((delegate*<object, T1, T2, T3, TResult>)Code)(self, a, b, c),
                    _ => ((delegate*<object, T1, T2, T3, T4, TResult>)Code)(self, a, b, c, d),
                });
            }
            else if (count == 0) ((delegate*<object, void>)Code)(self);
            else if (count == 1) ((delegate*<object, T1, void>)Code)(self, a);
            else if (count == 2) ((delegate*<object, T1, T2, void>)Code)(self, a, b);
            else if (count == 3) ((delegate*<object, T1, T2, T3, void>)Code)(self, a, b, c);
            else ((delegate*<object, T1, T2, T3, T4, void>)Code)(self, a, b, c, d);
        }

        private static T Take<T>(Host host, ref long* next)
        {
            T value = Codec<T>.Instance.Read(host, next);
            next += Codec<T>.Instance.Type.Slots;
            return value;
        }
    }
}
