using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>
    /// The functions of core/include/tidelock.h, which documents them and every type in this folder.
    /// Only the thread that holds an environment's gate may call into it.
    /// <para>
    /// The low bits of an environment's pointer say which library made it. They are 0 for the default one,
    /// whose functions are called directly. The others are called through their <see cref="Functions"/>.
    /// </para>
    /// </summary>
    internal static unsafe class Core
    {
        private const int AbiVersion = 1;
        private const int LibraryBits = 3;
        private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        // The Functions of each library that has been loaded, by its bits.
        private static readonly IntPtr[] Libraries = new IntPtr[LibraryBits + 1];

        public static LuaEngine DefaultEngine =>
            Linkage.IsStatic ? Enum.Parse<LuaEngine>(Load(0)->Engine, ignoreCase: true) : LuaEngine.Lua54;

        /// <summary>Throws unless the engine's library is there, and suits the host and options.</summary>
        public static void Require(LuaOptions options)
        {
            LuaEngine engine = options.Engine;
            if (Linkage.IsStatic && engine != DefaultEngine)
            {
                throw new NotSupportedException(
                    $"the engine {engine} is not in this program, which has only {DefaultEngine}");
            }
            Functions* functions = Load(LibraryOf(engine));
            if (options.TimeLimit > TimeSpan.Zero && !functions->HasInterrupts)
            {
                throw new NotSupportedException(
                    $"the engine {functions->Engine} cannot interrupt a script, so it has no TimeLimit");
            }
        }

        public static void* Open(LuaEngine engine, NativeOptions* options)
        {
            int library = LibraryOf(engine);
            byte* env = (byte*)Load(library)->Open(options);
            return env == null ? null : env + library;
        }

        public static void Close(void* env) => FunctionsOf(env)->Close(Bare(env));

        [MethodImpl(Inline)]
        public static Status Call(void* env, int function, int method, long* frame) => IsDefault(env)
            ? Direct.tl_call(env, function, method, frame)
            : FunctionsOf(env)->Call(Bare(env), function, method, frame);

        [MethodImpl(Inline)]
        public static Status CallMember(void* env, int table, int method, long* frame) => IsDefault(env)
            ? Direct.tl_call_member(env, table, method, frame)
            : FunctionsOf(env)->CallMember(Bare(env), table, method, frame);

        [MethodImpl(Inline)]
        public static Status CallValues(
            void* env, int function, int count, int* types, int typeCount, long* frame) => IsDefault(env)
            ? Direct.tl_call_values(env, function, count, types, typeCount, frame)
            : Indirect.CallValues(env, function, count, types, typeCount, frame);

        [MethodImpl(Inline)]
        public static Status TableGet(void* env, int table, int key, int value, long* frame) => IsDefault(env)
            ? Direct.tl_table_get(env, table, key, value, frame)
            : Indirect.TableGet(env, table, key, value, frame);

        [MethodImpl(Inline)]
        public static Status TableSet(void* env, int table, int key, int value, long* frame) => IsDefault(env)
            ? Direct.tl_table_set(env, table, key, value, frame)
            : Indirect.TableSet(env, table, key, value, frame);

        /// <summary>Only the default engine can, so the others are not asked.</summary>
        [MethodImpl(Inline)]
        public static bool TryEntry(void* env, int table, int text, int kind, long* slot) =>
            IsDefault(env) && Direct.tl_table_try(env, table, text, kind, slot) != 0;

        /// <inheritdoc cref="TryEntry"/>
        public static bool TryEntries(void* env, int table, int key, int value, Value* run) =>
            IsDefault(env) && Direct.tl_table_try_entries(env, table, key, value, run) != 0;

        [MethodImpl(Inline)]
        private static bool IsDefault(void* env) => ((int)env & LibraryBits) == 0;

        [MethodImpl(Inline)]
        private static void* Bare(void* env) => (byte*)env - ((int)env & LibraryBits);

        [MethodImpl(Inline)]
        private static Functions* FunctionsOf(void* env) => (Functions*)Libraries[(int)env & LibraryBits];

        private static int LibraryOf(LuaEngine engine) => Linkage.IsStatic ? 0 : (int)engine;

        private static Functions* Load(int library)
        {
            var engine = (LuaEngine)library;
            Functions* functions = library == 0 ? Direct.tl_functions() : Linkage.FindOther(engine);

            // Native libraries outlive a reload of the host, so a stale one may be loaded.
            if (functions->AbiVersion != AbiVersion)
            {
                throw new NotSupportedException(
                    $"the native library of {engine} has ABI version {functions->AbiVersion}, but this host "
                    + $"needs {AbiVersion}; install matching versions and restart the process");
            }
            Libraries[library] = (IntPtr)functions;
            return functions;
        }

        private static class Direct
        {
            private const string Library = Linkage.DefaultLibrary;

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern Functions* tl_functions();

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern Status tl_call(void* env, int function, int method, long* frame);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern Status tl_call_member(void* env, int table, int method, long* frame);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern Status tl_call_values(
                void* env, int function, int count, int* types, int typeCount, long* frame);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern Status tl_table_get(void* env, int table, int key, int value, long* frame);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern Status tl_table_set(void* env, int table, int key, int value, long* frame);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl), SuppressGCTransition]
            public static extern int tl_table_try(void* env, int table, int text, int kind, long* slot);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int tl_table_try_entries(
                void* env, int table, int key, int value, Value* run);
        }

        // Out of line, so that the default engine's callers carry none of it.
        private static class Indirect
        {
            [MethodImpl(MethodImplOptions.NoInlining)]
            public static Status CallValues(
                void* env, int function, int count, int* types, int typeCount, long* frame) =>
                FunctionsOf(env)->CallValues(Bare(env), function, count, types, typeCount, frame);

            [MethodImpl(MethodImplOptions.NoInlining)]
            public static Status TableGet(void* env, int table, int key, int value, long* frame) =>
                FunctionsOf(env)->TableGet(Bare(env), table, key, value, frame);

            [MethodImpl(MethodImplOptions.NoInlining)]
            public static Status TableSet(void* env, int table, int key, int value, long* frame) =>
                FunctionsOf(env)->TableSet(Bare(env), table, key, value, frame);
        }
    }
}
