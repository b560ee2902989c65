// All that differs between current .NET and .NET Standard 2.1, which Mono and Unity run.
using System;
using System.Diagnostics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// A frame is written before it is read, so zeroing it would only cost time.
[module: SkipLocalsInit]

#if NET
namespace Tidelock
{
    internal static class Platform
    {
        public const bool HasProcessWideBarrier = true;

        /// <summary>It optimises an emitted method at once, and any other only when that is hot.</summary>
        public const bool IsEmittingSlow = true;

        /// <summary>A cast that is known to succeed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T As<T>(object? value) where T : class => Unsafe.As<T>(value)!;

        public static bool IsPointer(Type type) => type.IsPointer || type.IsFunctionPointer;

        public static bool IsLoadedForGood(Type type) => !type.IsCollectible;

        /// <summary>Decodes in one pass, where UTF-8 takes two.</summary>
        public static unsafe string AsciiText(byte* bytes, int count) =>
            System.Text.Encoding.Latin1.GetString(bytes, count);

        /// <summary>Does not clear a large array first.</summary>
        public static byte[] CopyOf(ReadOnlySpan<byte> bytes)
        {
            byte[] copy = GC.AllocateUninitializedArray<byte>(bytes.Length);
            bytes.CopyTo(copy);
            return copy;
        }

        /// <summary>
        /// Makes delegates of a method that are closed over its first argument. CreateDelegate checks the
        /// signature each time, which costs many times what the delegate's constructor does.
        /// </summary>
        public static Func<T, object> Binder<T>(DynamicMethod method, Type delegateType) where T : class
        {
            DynamicMethod binder = EmittedCode.NewMethod("new " + method.Name, typeof(object), typeof(T));
            ConstructorInfo constructor = delegateType.GetConstructors()[0];

            // ILGenerator refuses the address of a dynamic method. This token keeps the method alive.
            DynamicILInfo il = binder.GetDynamicILInfo();
            byte[] code =
            {
                (byte)OpCodes.Ldarg_0.Value,
                (byte)(OpCodes.Ldftn.Value >> 8), (byte)OpCodes.Ldftn.Value, 0, 0, 0, 0,
                (byte)OpCodes.Newobj.Value, 0, 0, 0, 0,
                (byte)OpCodes.Ret.Value,
            };
            BitConverter.TryWriteBytes(code.AsSpan(3), il.GetTokenFor(method));
            BitConverter.TryWriteBytes(
                code.AsSpan(8), il.GetTokenFor(constructor.MethodHandle, delegateType.TypeHandle));
            il.SetCode(code, maxStackSize: 2);
            il.SetLocalSignature(SignatureHelper.GetLocalVarSigHelper().GetSignature());
            return binder.CreateDelegate<Func<T, object>>();
        }

        /// <summary>The frames from before an await threw it again, if its own trace lacks them.</summary>
        public static StackTrace[] TracesBeforeRethrow(Exception _) => Array.Empty<StackTrace>();

        /// <summary>Why a call to a static method would end the process, or null.</summary>
        public static string? HazardOf(MethodBase method) =>
            method.IsDefined(typeof(UnmanagedCallersOnlyAttribute), false)
                ? "only native code may call it"
                : null;
    }

    internal static unsafe partial class Dispatcher
    {
        public static IntPtr Address =>
            (IntPtr)(delegate* unmanaged[Cdecl]<void*, int, long*, Status>)&Dispatch;

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        private static partial Status Dispatch(void* anchor, int id, long* frame);
    }

    /// <summary>
    /// Leads from the core's pointer to its host, without keeping an idle host alive. The host owns it.
    /// Here it is a weak handle, which is read with one load.
    /// </summary>
    internal readonly unsafe struct Anchor
    {
        public readonly IntPtr Pointer;

        public Anchor(Host host) =>
            Pointer = GCHandle.ToIntPtr(GCHandle.Alloc(host, GCHandleType.WeakTrackResurrection));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Host Find(void* pointer) =>
            Platform.As<Host>(GCHandle.FromIntPtr((IntPtr)pointer).Target);

        /// <summary>Told of the host on its outermost entry, and of null on the exit.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Hold(Host? host)
        {
            // The caller's stack keeps the host alive, and the handle needs no more.
        }

        public void Free() => GCHandle.FromIntPtr(Pointer).Free();
    }
}
#else
namespace Tidelock
{
    internal static class Platform
    {
        /// <summary>Not every player of Unity's is known to have one.</summary>
        public const bool HasProcessWideBarrier = false;

        public const bool IsEmittingSlow = false;

        private static readonly FieldInfo? CapturedTraces =
            typeof(Exception).GetField("captured_traces", BindingFlags.NonPublic | BindingFlags.Instance);

        /// <summary>A cast that is known to succeed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T As<T>(object? value) where T : class => (T)value!;

        public static bool IsPointer(Type type) => type.IsPointer || type.Name == "MonoFNPtrFakeClass";

        public static bool IsLoadedForGood(Type type) =>
            typeof(Type).GetProperty("IsCollectible")?.GetValue(type) is not true;

        /// <summary>Decodes in one pass, where UTF-8 takes two.</summary>
        public static unsafe string AsciiText(byte* bytes, int count)
        {
            var text = new string('\0', count);
            fixed (char* chars = text)
            {
                for (int i = 0; i < count; i++) chars[i] = (char)bytes[i];
            }
            return text;
        }

        public static byte[] CopyOf(ReadOnlySpan<byte> bytes) => bytes.ToArray();

        /// <summary>Makes delegates of a method that are closed over its first argument.</summary>
        public static Func<T, object> Binder<T>(DynamicMethod method, Type delegateType) where T : class =>
            target => method.CreateDelegate(delegateType, target);

        /// <summary>The frames from before an await threw it again, if its own trace lacks them.</summary>
        public static StackTrace[] TracesBeforeRethrow(Exception exception) =>
            CapturedTraces?.GetValue(exception) as StackTrace[] ?? Array.Empty<StackTrace>();

        /// <summary>Why a call to a static method would end the process, or null.</summary>
        public static string? HazardOf(MethodBase method) =>
            method.DeclaringType == typeof(System.Threading.Thread) && method.Name == "VolatileRead"
                && ((MethodInfo)method).ReturnType == typeof(object)
                ? "Mono's compiler aborts on it"
                : null;
    }

    internal static unsafe partial class Dispatcher
    {
        private static Callback? rooted;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status Callback(void* anchor, int id, long* frame);

        public static IntPtr Address
        {
            get
            {
                System.Threading.Interlocked.CompareExchange(ref rooted, Dispatch, null);
                return Marshal.GetFunctionPointerForDelegate(rooted);
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static partial Status Dispatch(void* anchor, int id, long* frame);
    }

    /// <summary>
    /// Leads from the core's pointer to its host, without keeping an idle host alive. The host owns it.
    /// Mono reads a handle with calls into the runtime, so here it is a static cell, filled during calls.
    /// </summary>
    internal sealed unsafe class Anchor
    {
        public readonly IntPtr Pointer;

        private static Anchor?[]? all;
        private Host? host;

        public Anchor(Host _)
        {
            lock (typeof(Anchor))
            {
                var anchors = all ?? new Anchor?[4];
                int index = Array.IndexOf(anchors, null);
                if (index < 0) Array.Resize(ref anchors, (index = anchors.Length) * 2);
                anchors[index] = this;
                System.Threading.Volatile.Write(ref all, anchors);
                Pointer = (IntPtr)index;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Host Find(void* pointer) => all![(int)pointer]!.host!;

        /// <summary>Told of the host on its outermost entry, and of null on the exit.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Hold(Host? host) => this.host = host;

        public void Free()
        {
            lock (typeof(Anchor)) all![(int)Pointer] = null;
        }
    }

    /// <summary>Ahead-of-time compilers match this by name, and make the method callable from C.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }
}

namespace System.Runtime.CompilerServices
{
    /// <summary>The compiler matches this by name.</summary>
    [AttributeUsage(AttributeTargets.Module)]
    internal sealed class SkipLocalsInitAttribute : Attribute
    {
    }
}

namespace System.Runtime.InteropServices
{
    /// <summary>The runtimes that have it match it by name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class SuppressGCTransitionAttribute : Attribute
    {
    }
}
#endif
