#pragma warning disable CS1591
using System;
using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using static System.Diagnostics.CodeAnalysis.DynamicallyAccessedMemberTypes;

namespace Tidelock.Generated
{
    /// <summary>
    /// For generated code only. The host makes its generic classes by reflection, which with no JIT works
    /// only for those that the compiler has seen. These methods show them to it, and never run.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class Roots
    {
        internal const DynamicallyAccessedMemberTypes PublicMembers =
            PublicConstructors | PublicMethods | PublicFields | PublicProperties | PublicEvents | Interfaces;

        internal const DynamicallyAccessedMemberTypes AllMembers = PublicMembers | NonPublicConstructors
            | NonPublicMethods | NonPublicFields | NonPublicProperties | NonPublicEvents;

        /// <summary>The types whose members the core itself uses, which every build keeps.</summary>
        public static readonly Type[] Essentials =
        {
            Keep(typeof(object)), Keep(typeof(ValueType)), Keep(typeof(Enum)), Keep(typeof(Array)),
            Keep(typeof(Delegate)), Keep(typeof(MulticastDelegate)), Keep(typeof(decimal)),
            Keep(typeof(Type)), Keep(typeof(System.Reflection.MemberInfo)), Keep(typeof(Exception)),
            Keep(typeof(Dialects.Services)), Keep(typeof(LuaEnumerable)),
            Keep(typeof(Task)), Keep(typeof(TaskAwaiter)),
        };

        // Never true, which no compiler can tell.
        internal static readonly bool IsRunning = Essentials[0].Name.Length == 0;

        public static void Plain<T>() where T : unmanaged
        {
            Keep(typeof(HostType.Measure<T>), new HostType.Measure<T>());
            Keep(typeof(PlainCodec<T>), new PlainCodec<T>());
        }

        public static void Boxed<T>() where T : struct => Keep(typeof(BoxedCodec<T>), new BoxedCodec<T>());

        public static void Enum<T>() where T : unmanaged =>
            Keep(typeof(IntegerCodec<T>), new IntegerCodec<T>());

        public static void Nullable<T>() where T : struct =>
            Keep(typeof(NullableCodec<T>), new NullableCodec<T>());

        public static void Sequence<T>()
        {
            Keep(typeof(SequenceCodec<T>), new SequenceCodec<T>(null));
            Keep(typeof(Cursor<T>));
        }

        public static void Map<TKey, TValue>() where TKey : notnull
        {
            Keep(typeof(MapCodec<TKey, TValue>), new MapCodec<TKey, TValue>(null));
            Keep(typeof(Cursor<TKey, TValue>));
        }

        public static void Job<T>() => Keep(typeof(Job<T>), new Job<T>());

        /// <summary>A call to a base class's body. Object stands for whatever the method lacks.</summary>
        public static void Body<T1, T2, T3, T4, TResult>() =>
            Keep(typeof(BodyCall<T1, T2, T3, T4, TResult>), new BodyCall<T1, T2, T3, T4, TResult>());

        /// <summary>
        /// Makes reachable what the host needs with nothing generated: reference types share code.
        /// </summary>
        internal static void ReachShared()
        {
            if (!IsRunning) return;
            Keep(typeof(ReferenceCodec<object>), new ReferenceCodec<object>());
            Keep(typeof(ReflectedBridge));
            Job<object>();
            Sequence<object>();
            Map<object, object>();
            Body<object, object, object, object, object>();
        }

        internal static ExportPart Reach(ExportPart part)
        {
            if (IsRunning) part.Root();
            return part;
        }

        // .NET's trimmer goes by the annotation, and Unity's by the instance.
        internal static Type Keep(
            [DynamicallyAccessedMembers(PublicMembers)] Type type, object? instance = null)
        {
            GC.KeepAlive(instance);
            return type;
        }
    }
}
