using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>tl_Functions. The library owns it, for the life of the process.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal readonly unsafe struct Functions
    {
        public readonly int AbiVersion;
        private readonly int features;

        private readonly IntPtr engine, open, close, call, callMember, callValues, tableGet, tableSet;

        public bool HasInterrupts => (features & 1) != 0;

        public string Engine => Marshal.PtrToStringAnsi(engine)!;

        public void* Open(NativeOptions* options) =>
            ((delegate* unmanaged[Cdecl]<void*, void*>)open)(options);

        public void Close(void* env) => ((delegate* unmanaged[Cdecl]<void*, void>)close)(env);

        // Inlined, so that it shares the transition frame that its caller sets up for the default engine.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Status Call(void* env, int function, int method, long* frame) =>
            (Status)((delegate* unmanaged[Cdecl]<void*, int, int, long*, int>)call)(
                env, function, method, frame);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Status CallMember(void* env, int table, int method, long* frame) =>
            (Status)((delegate* unmanaged[Cdecl]<void*, int, int, long*, int>)callMember)(
                env, table, method, frame);

        public Status CallValues(
            void* env, int function, int count, int* types, int typeCount, long* frame) =>
            (Status)((delegate* unmanaged[Cdecl]<void*, int, int, int*, int, long*, int>)callValues)(
                env, function, count, types, typeCount, frame);

        public Status TableGet(void* env, int table, int key, int value, long* frame) =>
            (Status)((delegate* unmanaged[Cdecl]<void*, int, int, int, long*, int>)tableGet)(
                env, table, key, value, frame);

        public Status TableSet(void* env, int table, int key, int value, long* frame) =>
            (Status)((delegate* unmanaged[Cdecl]<void*, int, int, int, long*, int>)tableSet)(
                env, table, key, value, frame);
    }
}
