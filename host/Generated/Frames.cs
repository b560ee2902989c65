// Generated code is safe C#, since a user's project need not allow pointers, and it holds no rule. These
// are all that it knows of a frame. FrameEmitter writes the same layouts in IL.
#pragma warning disable CS1591
using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Tidelock.Generated
{
    /// <summary>For generated code only: a frame and its host, valid during one call.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public readonly unsafe struct CallFrame
    {
        internal readonly Host Host;
        internal readonly long* Slots;

        [MethodImpl(AggressiveInlining)]
        internal CallFrame(Host host, long* slots)
        {
            Host = host;
            Slots = slots;
        }
    }

    /// <summary>For generated code only: reads and writes the value at a slot.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static unsafe class Frames
    {
        [MethodImpl(AggressiveInlining)]
        public static T This<T>(CallFrame f) where T : class => Platform.As<T>(ObjectOfThis(f));

        [MethodImpl(AggressiveInlining)]
        public static ref T PlainThis<T>(CallFrame f) where T : unmanaged => ref **(T**)f.Slots;

        [MethodImpl(AggressiveInlining)]
        public static ref T BoxedThis<T>(CallFrame f) where T : struct =>
            ref AotPlatform.Unbox<T>(ObjectOfThis(f));

        [MethodImpl(AggressiveInlining)]
        public static int SlotsOf<T>() where T : unmanaged =>
            (sizeof(T) + Frame.SlotSize - 1) / Frame.SlotSize;

        [MethodImpl(AggressiveInlining)]
        public static bool TakesDefault(CallFrame f, int slot, int parameter) =>
            (f.Slots[slot] & (1L << parameter)) != 0;

        [MethodImpl(AggressiveInlining)]
        public static bool GetBool(CallFrame f, int slot) => *(bool*)(f.Slots + slot);

        [MethodImpl(AggressiveInlining)]
        public static int GetInt(CallFrame f, int slot) => *(int*)(f.Slots + slot);

        [MethodImpl(AggressiveInlining)]
        public static long GetLong(CallFrame f, int slot) => f.Slots[slot];

        [MethodImpl(AggressiveInlining)]
        public static float GetFloat(CallFrame f, int slot) => (float)*(double*)(f.Slots + slot);

        [MethodImpl(AggressiveInlining)]
        public static double GetDouble(CallFrame f, int slot) => *(double*)(f.Slots + slot);

        [MethodImpl(AggressiveInlining)]
        public static T GetPlain<T>(CallFrame f, int slot) where T : unmanaged => *(T*)(f.Slots + slot);

        [MethodImpl(AggressiveInlining)]
        public static T GetBoxed<T>(CallFrame f, int slot) where T : struct => (T)GetHandle(f, slot)!;

        [MethodImpl(AggressiveInlining)]
        public static T GetObject<T>(CallFrame f, int slot) where T : class =>
            Platform.As<T>(GetHandle(f, slot));

        [MethodImpl(AggressiveInlining)]
        public static T GetOpen<T>(CallFrame f, int slot) where T : class =>
            Platform.As<T>(Values.Read(f.Host, At(f, slot)));

        [MethodImpl(AggressiveInlining)]
        public static object? GetAny(CallFrame f, int slot) => Values.ReadAny(f.Host, At(f, slot));

        // What has a branch stays out of line: a copy in every thunk would cost more space than time.
        [MethodImpl(NoInlining)]
        public static string? GetString(CallFrame f, int slot) => Values.ReadString(f.Host, At(f, slot));

        public static ReadOnlySpan<byte> ViewBytes(CallFrame f, int slot) =>
            Spans.ViewBytes(f.Host, At(f, slot));

        public static ReadOnlySpan<char> GetChars(CallFrame f, int slot) =>
            Spans.ReadChars(f.Host, At(f, slot));

        public static ReadOnlySpan<T> GetReadOnly<T>(CallFrame f, int slot) =>
            Spans.ReadOnly<T>(f.Host, At(f, slot));

        public static Span<T> GetSpan<T>(CallFrame f, int slot) => Spans.Writable<T>(f.Host, At(f, slot));

        [MethodImpl(AggressiveInlining)]
        public static void PutBool(CallFrame f, int slot, bool value) => f.Slots[slot] = value ? 1 : 0;

        [MethodImpl(AggressiveInlining)]
        public static void PutLong(CallFrame f, int slot, long value) => f.Slots[slot] = value;

        [MethodImpl(AggressiveInlining)]
        public static void PutDouble(CallFrame f, int slot, double value) =>
            *(double*)(f.Slots + slot) = value;

        [MethodImpl(AggressiveInlining)]
        public static void PutPlain<T>(CallFrame f, int slot, T value) where T : unmanaged =>
            *(T*)(f.Slots + slot) = value;

        [MethodImpl(NoInlining)]
        public static void PutBoxed(CallFrame f, int slot, object box) =>
            Values.WriteBox(f.Host, At(f, slot), box, TypeRegistry.OfInstance(box).Id);

        [MethodImpl(NoInlining)]
        public static void PutObject(CallFrame f, int slot, object? value) =>
            Values.WriteObject(f.Host, At(f, slot), value);

        [MethodImpl(NoInlining)]
        public static void PutNew(CallFrame f, object made) =>
            Values.WriteNew(f.Host, At(f, 0), made, TypeRegistry.OfInstance(made).Id);

        [MethodImpl(AggressiveInlining)]
        public static void PutOpen(CallFrame f, int slot, object? value) =>
            Values.WriteOpen(f.Host, At(f, slot), value);

        [MethodImpl(AggressiveInlining)]
        public static void PutAny(CallFrame f, int slot, object? value) =>
            Values.Write(f.Host, At(f, slot), value);

        [MethodImpl(NoInlining)]
        public static void PutString(CallFrame f, int slot, string? value) =>
            Values.WriteString(f.Host, At(f, slot), value);

        /// <summary>The host asks only for a field that it knows will never move.</summary>
        public static void PutAddress<T>(CallFrame f, ref T field) where T : unmanaged
        {
            fixed (T* address = &field) *f.Slots = (long)(ulong)address;
        }

        public static void PutByteArray(CallFrame f, int slot, byte[]? value) =>
            Values.WriteBytes(f.Host, At(f, slot), value);

        public static void PutBytes(CallFrame f, int slot, ReadOnlySpan<byte> value) =>
            Spans.WriteBytes(f.Host, At(f, slot), value);

        public static void PutChars(CallFrame f, int slot, ReadOnlySpan<char> value) =>
            Spans.WriteChars(f.Host, At(f, slot), value);

        public static void PutCopy<T>(CallFrame f, int slot, ReadOnlySpan<T> value) =>
            Spans.WriteCopy(f.Host, At(f, slot), value);

        public static T[] Lend<T>(CallFrame f, int slot, Span<T> value) =>
            Spans.Lend(f.Host, At(f, slot), value);

        public static void TakeBack<T>(T[] copy, Span<T> value) => Spans.TakeBack(copy, value);

        [MethodImpl(AggressiveInlining)]
        private static Value* At(CallFrame f, int slot) => (Value*)(f.Slots + slot);

        [MethodImpl(AggressiveInlining)]
        private static object ObjectOfThis(CallFrame f) => f.Host.Objects.Entries[*(int*)f.Slots].Target!;

        [MethodImpl(NoInlining)]
        private static object? GetHandle(CallFrame f, int slot) => Values.ReadObject(f.Host, At(f, slot));
    }
}
