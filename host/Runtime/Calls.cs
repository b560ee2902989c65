using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>Calls into Lua for the public API. Each takes the gate, so any thread may use them.</summary>
    internal static unsafe class Calls
    {
        private const int MaxStackSlots = 256;

        public static TResult Call<TResult>(this Host host, Builtin builtin) =>
            host.Call<Nothing, Nothing, Nothing, TResult>(builtin, default, default, default);

        public static TResult Call<T1, TResult>(this Host host, Builtin builtin, T1 a1) =>
            host.Call<T1, Nothing, Nothing, TResult>(builtin, a1, default, default);

        public static TResult Call<T1, T2, TResult>(this Host host, Builtin builtin, T1 a1, T2 a2) =>
            host.Call<T1, T2, Nothing, TResult>(builtin, a1, a2, default);

        public static TResult Call<T1, T2, T3, TResult>(
            this Host host, Builtin builtin, T1 a1, T2 a2, T3 a3) =>
            Signature<T1, T2, T3, Nothing, TResult>.Instance.Call(host, null, builtin, a1, a2, a3, default);

        /// <summary>
        /// Calls <paramref name="function"/>, or if that is null the builtin, for all of its results.
        /// The first ones have the given types.
        /// </summary>
        public static object[] CallValues(
            this Host host, LuaBase? function, Builtin builtin, object?[] arguments, Type[]? resultTypes =
                null)
        {
            int[] ids = resultTypes == null ? Array.Empty<int>() : Array.ConvertAll(resultTypes, IdOfResult);
            int slots = Frame.SlotsFor(arguments.Length * Frame.ValueSlots);
            Span<long> memory = slots <= MaxStackSlots ? stackalloc long[slots] : new long[slots];
            host.Enter();
            try
            {
                int reference = function != null ? function.LiveReference : (int)builtin;
                fixed (long* frame = memory)
                fixed (int* typeIds = ids)
                {
                    for (int i = 0; i < arguments.Length; i++)
                        Values.Write(host, (Value*)frame + i, arguments[i]);
                    Status status =
                        Core.CallValues(host.Env, reference, arguments.Length, typeIds, ids.Length, frame);
                    if (status != Status.Ok) throw host.Failure(frame);
                    return ReadResults(host, (Value*)frame, ids);
                }
            }
            finally
            {
                host.Exit();
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static TValue GetNamed<TValue>(LuaBase table, string? name)
        {
            long slot;
            return Primitive<TValue>.Kind != 0 && name != null
                && QuickEntries.TryGet(table, name, Primitive<TValue>.Kind, &slot)
                    ? Primitive<TValue>.Codec!.Read(table.Host, &slot)
                    : GetEntry<string?, TValue>(table, name);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void SetNamed<TValue>(LuaBase table, string? name, TValue value)
        {
            if (Primitive<TValue>.Kind != 0 && name != null)
            {
                long slot;
                Primitive<TValue>.Codec!.Write(table.Host, &slot, value);
                if (QuickEntries.TrySet(table, name, Primitive<TValue>.Kind, &slot)) return;
            }
            SetEntry(table, name, value);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static TValue GetEntry<TKey, TValue>(LuaBase table, TKey key)
        {
            Host host = table.Host;
            Codec<TKey> keyCodec = Codec<TKey>.Instance;
            Codec<TValue> valueCodec = Codec<TValue>.Instance;
            long* frame = stackalloc long[Frame.SlotsFor(keyCodec.Type.Slots + valueCodec.Type.Slots)];
            host.Enter();
            try
            {
                int reference = table.LiveReference;
                keyCodec.Write(host, frame, key);
                var status = Core.TableGet(host.Env, reference, keyCodec.Type.Id, valueCodec.Type.Id, frame);
                if (status != Status.Ok) throw host.Failure(frame);
                return valueCodec.Read(host, frame);
            }
            finally
            {
                host.Exit();
            }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void SetEntry<TKey, TValue>(LuaBase table, TKey key, TValue value)
        {
            Host host = table.Host;
            Codec<TKey> keyCodec = Codec<TKey>.Instance;
            Codec<TValue> valueCodec = Codec<TValue>.Instance;
            long* frame = stackalloc long[Frame.SlotsFor(keyCodec.Type.Slots + valueCodec.Type.Slots)];
            host.Enter();
            try
            {
                int reference = table.LiveReference;
                valueCodec.Write(host, keyCodec.Append(host, frame, key), value);
                var status = Core.TableSet(host.Env, reference, keyCodec.Type.Id, valueCodec.Type.Id, frame);
                if (status != Status.Ok) throw host.Failure(frame);
            }
            finally
            {
                host.Exit();
            }
        }

        private static int IdOfResult(Type type)
        {
            HostType found = TypeRegistry.Of(type ?? throw new ArgumentNullException(nameof(type)));
            return found.IsStorable
                ? found.Id
                : throw new ArgumentException($"a result cannot have the type {found}");
        }

        private static object[] ReadResults(Host host, Value* run, int[] types)
        {
            if (run->Count == 0) return Array.Empty<object>();
            var results = new object[run->Count];
            var next = (long*)run->As;
            for (int i = 0; i < results.Length; i++)
            {
                HostType type = TypeRegistry.Get(i < types.Length ? types[i] : (int)Kind.Object);
                results[i] = type.Codec.ReadBoxed(host, next)!;
                next += type.Slots;
            }
            return results;
        }

        // Read-only statics, which a JIT takes for constants.
        private static class Primitive<T>
        {
            public static readonly Codec<T>? Codec = typeof(T).IsPrimitive ? Codec<T>.Instance : null;

            /// <summary>0 for any other type.</summary>
            public static readonly int Kind = Codec?.Type.Id ?? 0;
        }
    }
}
