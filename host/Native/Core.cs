using System;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>
    /// The functions of core/include/tidelock.h, which documents them and every type in this folder.
    /// Only the thread that holds an environment's gate may call into it.
    /// </summary>
    internal static unsafe class Core
    {
        private const string Library = "tidelock_lua54";
        private const int AbiVersion = 1;

        /// <summary>Native libraries outlive a reload of the host, so a stale one may be loaded.</summary>
        public static void CheckVersion()
        {
            int found = Version();
            if (found != AbiVersion)
            {
                throw new NotSupportedException(
                    $"the native library {Library} has ABI version {found}, but this host needs "
                    + $"{AbiVersion}; install matching versions and restart the process");
            }
        }

        [DllImport(Library, EntryPoint = "tl_env_open", CallingConvention = CallingConvention.Cdecl)]
        public static extern void* Open(NativeOptions* options);

        [DllImport(Library, EntryPoint = "tl_env_close", CallingConvention = CallingConvention.Cdecl)]
        public static extern void Close(void* env);

        [DllImport(Library, EntryPoint = "tl_call", CallingConvention = CallingConvention.Cdecl)]
        public static extern Status Call(void* env, int function, int method, long* frame);

        [DllImport(Library, EntryPoint = "tl_call_member", CallingConvention = CallingConvention.Cdecl)]
        public static extern Status CallMember(void* env, int table, int method, long* frame);

        [DllImport(Library, EntryPoint = "tl_call_values", CallingConvention = CallingConvention.Cdecl)]
        public static extern Status CallValues(
            void* env, int function, int count, int* types, int typeCount, long* frame);

        [DllImport(Library, EntryPoint = "tl_table_get", CallingConvention = CallingConvention.Cdecl)]
        public static extern Status TableGet(void* env, int table, int keyType, int valueType, long* frame);

        [DllImport(Library, EntryPoint = "tl_table_set", CallingConvention = CallingConvention.Cdecl)]
        public static extern Status TableSet(void* env, int table, int keyType, int valueType, long* frame);

        [DllImport(Library, EntryPoint = "tl_abi_version", CallingConvention = CallingConvention.Cdecl)]
        private static extern int Version();
    }
}
