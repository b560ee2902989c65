using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tidelock
{
    /// <summary>Memory that the host owns and the core can see. Any thread may use this.</summary>
    internal static unsafe class NativeHeap
    {
        /// <summary>Allocates zeroed items.</summary>
        public static T* New<T>(int count = 1) where T : unmanaged
        {
            var items = (T*)Resize(null, Math.Max(1, (long)count * sizeof(T)));
            new Span<T>(items, count).Clear();
            return items;
        }

        /// <summary>Allocates or moves a block. If this throws, the old block stays valid.</summary>
        public static void* Resize(void* block, long size) =>
            (void*)(block == null
                ? Marshal.AllocHGlobal((IntPtr)size)
                : Marshal.ReAllocHGlobal((IntPtr)block, (IntPtr)size));

        public static void Free(void* block) => Marshal.FreeHGlobal((IntPtr)block);

        /// <summary>Allocates NUL-terminated UTF-8.</summary>
        public static byte* NewText(string? text)
        {
            if (text == null) return null;
            int size = Encoding.UTF8.GetByteCount(text);
            byte* bytes = New<byte>(size + 1);
            Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, size));
            return bytes;
        }
    }
}
