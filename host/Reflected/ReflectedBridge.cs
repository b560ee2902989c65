using System;
using System.Collections.Generic;
using System.Reflection;
using Tidelock.Generated;

namespace Tidelock
{
    /// <summary>
    /// The target of a delegate that has no generated bridge: one of up to four parameters, all by value.
    /// Any thread may use it.
    /// </summary>
    internal sealed unsafe class ReflectedBridge : Bridge
    {
        private const int MaxParameters = 4;

        private readonly HostMethod invoke;

        private ReflectedBridge(Link link) : base(link) => invoke = link.Methods[0];

        /// <summary>Null if reflection cannot make the type, or with no JIT may be unable to.</summary>
        public static Func<BridgeTarget, object>? MakeFactory(HostType type, bool onlyShared)
        {
            if (type.Invoke is not HostMethod invoke || invoke.Parameters.Length > MaxParameters
                || !(invoke.Result.IsStorable || invoke.Result.Kind == Kind.Void)
                || Array.Exists(invoke.Parameters, each => each.IsByRef || !each.Type.IsStorable))
                return null;

            bool isAction = invoke.Result.Kind == Kind.Void;
            var types = new List<Type>(Array.ConvertAll(invoke.Parameters, each => each.Type.Type));
            if (!isAction) types.Add(invoke.Result.Type);
            if (onlyShared && !Strictness.IsShared(types.ToArray())) return null;

            HostMethod[] methods = { invoke };
            try
            {
                MethodInfo body =
                    typeof(ReflectedBridge).GetMethod(
                        (isAction ? "Action" : "Func") + invoke.Parameters.Length)!;
                if (types.Count > 0) body = body.MakeGenericMethod(types.ToArray());

                // Binding one shows whether the build has this instantiation.
                body.CreateDelegate(type.Type, null);
                return target =>
                    body.CreateDelegate(type.Type, new ReflectedBridge(new Link(target, methods)));
            }
            catch (NotSupportedException)
            {
                return null;
            }
        }

        [Preserve] public void Action0() => Run();
        [Preserve] public void Action1<T1>(T1 a) => Run(new object?[] { a });
        [Preserve] public void Action2<T1, T2>(T1 a, T2 b) => Run(a, b);
        [Preserve] public void Action3<T1, T2, T3>(T1 a, T2 b, T3 c) => Run(a, b, c);
        [Preserve] public void Action4<T1, T2, T3, T4>(T1 a, T2 b, T3 c, T4 d) => Run(a, b, c, d);
        [Preserve] public T Func0<T>() => (T)Run()!;
        [Preserve] public T Func1<T1, T>(T1 a) => (T)Run(new object?[] { a })!;
        [Preserve] public T Func2<T1, T2, T>(T1 a, T2 b) => (T)Run(a, b)!;
        [Preserve] public T Func3<T1, T2, T3, T>(T1 a, T2 b, T3 c) => (T)Run(a, b, c)!;
        [Preserve] public T Func4<T1, T2, T3, T4, T>(T1 a, T2 b, T3 c, T4 d) => (T)Run(a, b, c, d)!;

        private object? Run(params object?[] arguments)
        {
            int going = 0;
            foreach (Parameter parameter in invoke.Parameters) going += parameter.Type.Slots;
            long* next = stackalloc long[FrameSize(going, invoke.Result.Slots)];
            CallFrame f = Enter(ref *next);
            try
            {
                for (int i = 0; i < arguments.Length; next += invoke.Parameters[i++].Type.Slots)
                    invoke.Parameters[i].Type.Codec.WriteBoxed(f.Host, next, arguments[i]!);
                Call(f);
                return invoke.Result.Kind == Kind.Void
                    ? null
                    : invoke.Result.Codec.ReadBoxed(f.Host, f.Slots);
            }
            finally
            {
                Exit(f);
            }
        }
    }
}
