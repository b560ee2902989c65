using System;
using System.Buffers.Binary;
using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>tl_PlaceKind.</summary>
    internal enum PlaceKind
    {
        None,
        Struct,
        Static,
        Object,
        Elements,
    }

    /// <summary>
    /// Finds the memory that an accessor does nothing but read or write, where that never moves.
    /// Any thread may use it.
    /// </summary>
    internal static class Places
    {
        private const byte LoadFirst = 0x02, LoadSecond = 0x03, Return = 0x2A;
        private const byte LoadField = 0x7B, StoreField = 0x7D, LoadStatic = 0x7E, StoreStatic = 0x80;

        private static readonly ConcurrentDictionary<FieldInfo, long> Measured =
            new ConcurrentDictionary<FieldInfo, long>();

        /// <summary>Answers TL_ASK_PLACE, for an accessor of a type with no references.</summary>
        public static unsafe void Write(HostMethod accessor, long* frame)
        {
            (PlaceKind kind, long offset) = Of(accessor);
            frame[0] = (long)(offset == -1 ? PlaceKind.None : kind);
            frame[1] = offset;
        }

        private static (PlaceKind, long) Of(HostMethod accessor)
        {
            bool areObjectsFixed = FixedHeap.ArrayHeader != 0;
            if (accessor.Operation is Operation.GetElement or Operation.SetElement)
                return (areObjectsFixed ? PlaceKind.Elements : PlaceKind.None, FixedHeap.ArrayHeader);

            // Only where a field may turn out to have a place is it worth reading IL.
            Type owner = accessor.Owner.Type;
            PlaceKind kind = accessor.IsStatic ? PlaceKind.Static
                : accessor.Owner.Kind == Kind.Struct ? PlaceKind.Struct
                : areObjectsFixed && owner.IsClass && !typeof(MarshalByRefObject).IsAssignableFrom(owner)
                    ? PlaceKind.Object
                    : PlaceKind.None;
            return kind != PlaceKind.None && FieldOf(accessor) is FieldInfo field && StaysPut(field)
                ? (kind, Measured.GetOrAdd(field, Measure))
                : (PlaceKind.None, 0);
        }

        private static long Measure(FieldInfo field) =>
            !field.IsStatic && field.DeclaringType!.IsValueType ? CodeSource.Current.OffsetOf(field)
            : CodeSource.Current.Locate(field);

        private static bool StaysPut(FieldInfo field)
        {
            if (field.IsLiteral || Array.IndexOf(field.GetRequiredCustomModifiers(), typeof(IsVolatile)) >= 0)
                return false;
            if (!field.IsStatic) return true;

            // A static struct may be a boxed object, and the statics of code that can be unloaded may move.
            bool isScalar = field.FieldType.IsPrimitive || field.FieldType.IsEnum;
            return (FixedHeap.ArrayHeader != 0 || (isScalar && Platform.IsLoadedForGood(field.DeclaringType!)))
                && !field.IsDefined(typeof(ThreadStaticAttribute), false)
                && !field.IsDefined(typeof(ContextStaticAttribute), false);
        }

        private static FieldInfo? FieldOf(HostMethod accessor)
        {
            if (accessor.Member is not MethodInfo method) return accessor.Member as FieldInfo;
            if (CodeSource.Current is not EmittedCode || (method.IsVirtual && !method.IsFinal)
                || (method.MethodImplementationFlags & MethodImplAttributes.Synchronized) != 0)
                return null;

            // Its IL, rather than its attributes, since a weaver may have rewritten an automatic property.
            bool isGetter = accessor.Parameters.Length == 0;
            byte[] start = method.IsStatic
                ? isGetter ? new[] { LoadStatic } : new[] { LoadFirst, StoreStatic }
                : isGetter ? new[] { LoadFirst, LoadField } : new[] { LoadFirst, LoadSecond, StoreField };
            Span<byte> body = method.GetMethodBody()?.GetILAsByteArray();
            if (body.Length != start.Length + sizeof(int) + 1 || !body.StartsWith(start) || body[^1] != Return)
                return null;

            int token = BinaryPrimitives.ReadInt32LittleEndian(body.Slice(start.Length));
            Type declaring = method.DeclaringType!;
            FieldInfo? field = method.Module.ResolveField(token, declaring.GenericTypeArguments, null);
            Type type = (isGetter ? accessor.Result : accessor.Parameters[0].Type).Type;
            if (field?.FieldType != type) return null;

            // Reaching an inherited static would not run the static constructor of the accessor's class.
            Type holder = field.DeclaringType!;
            bool isOwn = field.IsStatic ? holder == declaring : holder.IsAssignableFrom(declaring);
            return isOwn ? field : null;
        }
    }
}
