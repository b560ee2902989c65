using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// Stands for a parameter or result that a <see cref="Signature{T1,T2,T3,T4,TResult}"/> lacks.
    /// </summary>
    internal readonly struct Nothing
    {
    }

    /// <summary>Calls Lua with up to four typed arguments and no boxing. Any thread may use it.</summary>
    internal sealed unsafe class Signature<T1, T2, T3, T4, TResult>
    {
        private static Signature<T1, T2, T3, T4, TResult>? instance;

        private readonly Codec<T1>? first = CodecOf<T1>();
        private readonly Codec<T2>? second = CodecOf<T2>();
        private readonly Codec<T3>? third = CodecOf<T3>();
        private readonly Codec<T4>? fourth = CodecOf<T4>();
        private readonly Codec<TResult>? result = CodecOf<TResult>();
        private readonly Type[] parameters;
        private readonly int frameSlots;

        // A method for each builtin, and one for all other functions, so that an error names what was called.
        private readonly int[] methods = new int[(int)Builtin.End];

        private Signature()
        {
            var types = new List<Type> { typeof(T1), typeof(T2), typeof(T3), typeof(T4) };
            parameters = types.FindAll(type => type != typeof(Nothing)).ToArray();
            int slots = 0;
            foreach (Type type in parameters) slots += TypeRegistry.Of(type).Slots;
            frameSlots = Frame.SlotsFor(Math.Max(slots, result?.Type.Slots ?? 0));
        }

        public static Signature<T1, T2, T3, T4, TResult> Instance =>
            instance ??= new Signature<T1, T2, T3, T4, TResult>();

        /// <summary>Calls <paramref name="function"/>, or if that is null the builtin.</summary>
        public TResult Call(Host host, LuaBase? function, Builtin builtin, T1 a1, T2 a2, T3 a3, T4 a4)
        {
            int method = methods[(int)builtin];
            if (method == 0) method = Register(builtin);

            long* frame = stackalloc long[frameSlots];
            host.Enter();
            try
            {
                int reference = function != null ? function.LiveReference : (int)builtin;
                long* next = frame;
                if (first != null) next = first.Append(host, next, a1);
                if (second != null) next = second.Append(host, next, a2);
                if (third != null) next = third.Append(host, next, a3);
                fourth?.Write(host, next, a4);
                if (Core.Call(host.Env, reference, method, frame) != Status.Ok) throw host.Failure(frame);
                return result != null ? result.Read(host, frame) : default!;
            }
            finally
            {
                host.Exit();
            }
        }

        private static Codec<T>? CodecOf<T>() => typeof(T) == typeof(Nothing) ? null : Codec<T>.Instance;

        private int Register(Builtin builtin)
        {
            string name = builtin == Builtin.None ? "function" : builtin.ToString();
            Type returned = result?.Type.Type ?? typeof(void);
            return methods[(int)builtin] = MethodRegistry.AddSignature(name, returned, parameters).Id;
        }
    }
}
