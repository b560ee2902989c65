using System;
using System.ComponentModel;
using System.Reflection;
using System.Runtime.InteropServices;
using Tidelock.Generated;

namespace Tidelock.Dialects
{
    /// <summary>
    /// What the dialects' Lua modules ask of the CLR. It is public only so that they find it.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class Services
    {
        /// <summary>Whether an assembly of that simple name is loaded, or is the framework's.</summary>
        [Preserve]
        public static bool HasAssembly(string name) =>
            Assemblies.IsFrameworkName(name) || Loaded(name) != null;

        /// <summary>A type of that assembly, or with null of any. Null if there is none.</summary>
        [Preserve]
        public static Type? FindType(string? assembly, string name)
        {
            // Runtimes differ in which of the framework's assemblies has a type.
            if (assembly != null && !Assemblies.IsFrameworkName(assembly))
                return Loaded(assembly)?.GetType(name, throwOnError: false);
            return TypeFinder.Find(name)
                ?? (name.Contains(',') ? Type.GetType(name, throwOnError: false) : null);
        }

        /// <summary>How a member's attributes have it marshalled, or null if as usual.</summary>
        [Preserve]
        public static string? PlanOfMember(Type type, string name, bool isStatic) =>
            MarshalPlan.OfMember(type, name, isStatic);

        /// <summary>Likewise for a delegate. With cells, what it has by reference goes in one.</summary>
        [Preserve]
        public static string? PlanOfDelegate(Type type, bool hasCells) =>
            MarshalPlan.OfDelegate(type, hasCells);

        /// <summary>The memory of an array whose elements have no references, as a Lua string.</summary>
        [Preserve]
        public static object ToBytes(Array array)
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (array.GetType() == typeof(byte[])) return new ByteString((byte[])array);

            HostType element = TypeRegistry.Of(array.GetType().GetElementType()!);
            if (element.Type.IsPrimitive)
            {
                var copy = new byte[Buffer.ByteLength(array)];
                Buffer.BlockCopy(array, 0, copy, 0, copy.Length);
                return new ByteString(copy);
            }
            if (element.Kind is not (Kind.Struct or Kind.Enum))
                throw new ArgumentException(
                    $"{element} is neither a primitive nor a struct with no references");
            int size = element.Kind == Kind.Enum ? Marshal.SizeOf(element.Inner!.Type) : element.Size;
            return new ByteString(CopyPinned(array, checked(size * array.Length)));
        }

        /// <summary>The UTF-16 units of a string.</summary>
        [Preserve]
        public static char[] ToChars(string text) => text.ToCharArray();

        /// <summary>The text of a string or a <c>char[]</c>; else null.</summary>
        [Preserve]
        public static string? ToText(object value) =>
            value is char[] chars ? new string(chars) : value as string;

        /// <summary>Seconds since 1970.</summary>
        [Preserve]
        public static double Now() => (DateTime.UtcNow - DateTime.UnixEpoch).TotalSeconds;

        /// <summary>Shows a compiler with no JIT the codecs that the fronts need.</summary>
        internal static void Keep()
        {
            if (!Roots.IsRunning) return;
            Roots.Boxed<ByteString>();
            Roots.Boxed<ToLua.LuaByteBuffer>();
        }

        private static byte[] CopyPinned(Array array, int length)
        {
            var bytes = new byte[length];
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            try
            {
                Marshal.Copy(pin.AddrOfPinnedObject(), bytes, 0, length);
                return bytes;
            }
            finally
            {
                pin.Free();
            }
        }

        private static Assembly? Loaded(string name) =>
            Array.Find(Assemblies.Loaded, assembly => assembly.GetName().Name == name);
    }
}
