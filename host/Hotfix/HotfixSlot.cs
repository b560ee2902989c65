using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.ComponentModel;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock.Woven
{
    /// <summary>
    /// The patches of one woven method, which finds this in its static field while it has any. One
    /// environment owns it. Woven code calls the public members, on any thread, with whatever the field holds
    /// by then.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class HotfixSlot
    {
        internal readonly Host Host;

        // The slot that this thread is about to pass on its way to the original body.
        [ThreadStatic]
        private static HotfixSlot? skipped;

        // By what each patches: the method, or if that is generic perhaps only some instantiations.
        private readonly Dictionary<HostMethod, LuaFunction> binders = new();

        // A method has one of these two. Instantiations are known by the handle of their key type.
        private readonly HotfixCall? only;
        private readonly ConcurrentDictionary<IntPtr, HotfixCall>? instantiations;

        private readonly ExactResults results = new();

        // Spares most patches the read of a thread's static, which is slow on Mono.
        private bool wasEverSkipped;

        internal HotfixSlot(Host host, HostMethod original)
        {
            Host = host;
            if (original.Owner.Type.IsGenericType || ((MethodInfo)original.Member!).IsGenericMethod)
                instantiations = new ConcurrentDictionary<IntPtr, HotfixCall>();
            else only = new HotfixCall(host, original, results);
        }

        internal bool IsEmpty => binders.Count == 0;

        /// <summary>Takes the gate and gives the call to make, or gives null if the body is to run.</summary>
        public static HotfixCall? Enter(HotfixSlot? slot) =>
            slot == null || slot.TakeSkip() ? null : slot.only!.Enter();

        /// <summary>The same for an instantiation that it has learned.</summary>
        public static HotfixCall? EnterGeneric(HotfixSlot? slot, RuntimeTypeHandle key) =>
            slot == null || slot.TakeSkip() ? null : slot.instantiations![key.Value].Enter();

        /// <summary>
        /// Whether <see cref="Learn"/> is not needed. The handle of a method costs garbage.
        /// </summary>
        public static bool Knows(HotfixSlot? slot, RuntimeTypeHandle key) =>
            slot == null || slot.instantiations!.ContainsKey(key.Value);

        /// <summary>Tells which instantiation a key stands for.</summary>
        public static void Learn(
            HotfixSlot slot, RuntimeTypeHandle key, RuntimeMethodHandle original, RuntimeTypeHandle owner)
        {
            var call = new HotfixCall(
                slot.Host, MethodRegistry.Of(MethodBase.GetMethodFromHandle(original, owner)!), slot.results);
            lock (slot.binders)
            {
                call.Use(slot.BinderFor(call.Original));
                slot.instantiations!.TryAdd(key.Value, call);
            }
        }

        /// <summary>
        /// Makes this thread's next call of the method, which must come at once, run the body.
        /// </summary>
        public static void Skip(HotfixSlot? slot)
        {
            if (slot == null) return;
            slot.wasEverSkipped = true;
            skipped = slot;
        }

        /// <summary>Notes a result, or a `ref` or `out` value, of the body. Needs the gate.</summary>
        public static void Gave<T>(T value, HotfixSlot? slot)
        {
            if (slot != null && slot.results.IsOpen && ExactResults.MayChange(Codec<T>.Instance.Type))
                slot.results.Note(value);
        }

        /// <summary>Takes ownership of a binder, or for null removes one. Needs the gate.</summary>
        internal void Set(HostMethod target, LuaFunction? binder)
        {
            lock (binders)
            {
                if (binders.Remove(target, out var old)) old.Dispose();
                if (binder != null) binders[target] = binder;
                only?.Use(binder);
                if (instantiations == null) return;
                foreach (HotfixCall call in instantiations.Values) call.Use(BinderFor(call.Original));
            }
        }

        // How closely a target names an instantiation; 0 if it does not.
        private static int Closeness(HostMethod target, HostMethod instantiation)
        {
            bool namesType = !target.Owner.Type.IsGenericTypeDefinition;
            bool namesMethod = target.TypeParameterCount == 0;
            if (namesType && target.Owner != instantiation.Owner) return 0;

            Type[] named = ((MethodInfo)target.Member!).GetGenericArguments();
            Type[] actual = ((MethodInfo)instantiation.Member!).GetGenericArguments();
            for (int i = 0; namesMethod && i < named.Length; i++)
            {
                if (named[i] != actual[i]) return 0;
            }
            return 1 + (namesType ? 1 : 0) + (namesMethod ? 2 : 0);
        }

        private LuaFunction? BinderFor(HostMethod instantiation)
        {
            LuaFunction? found = null;
            int best = 0;
            foreach (KeyValuePair<HostMethod, LuaFunction> entry in binders)
            {
                int closeness = Closeness(entry.Key, instantiation);
                if (closeness <= best) continue;
                best = closeness;
                found = entry.Value;
            }
            return found;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool TakeSkip()
        {
            if (!wasEverSkipped || skipped != this) return false;
            skipped = null;
            return true;
        }
    }

    /// <summary>Nested, this names the type arguments of an instantiation with one type.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class HotfixKey<TFirst, TRest>
    {
    }
}
