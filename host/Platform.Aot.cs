// What builds with no JIT need, where it differs between current .NET and .NET Standard 2.1.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
#if NET
using System.Diagnostics.CodeAnalysis;

// The host reflects over whatever the build kept. The source generator keeps what scripts need, and
// anything else that a script asks for is a missing member or an error that names it.
[module: UnconditionalSuppressMessage("Trimming", "IL2026")]
[module: UnconditionalSuppressMessage("Trimming", "IL2055")]
[module: UnconditionalSuppressMessage("Trimming", "IL2057")]
[module: UnconditionalSuppressMessage("Trimming", "IL2060")]
[module: UnconditionalSuppressMessage("Trimming", "IL2062")]
[module: UnconditionalSuppressMessage("Trimming", "IL2065")]
[module: UnconditionalSuppressMessage("Trimming", "IL2067")]
[module: UnconditionalSuppressMessage("Trimming", "IL2070")]
[module: UnconditionalSuppressMessage("Trimming", "IL2072")]
[module: UnconditionalSuppressMessage("Trimming", "IL2075")]
[module: UnconditionalSuppressMessage("Trimming", "IL2077")]
[module: UnconditionalSuppressMessage("Trimming", "IL2080")]
[module: UnconditionalSuppressMessage("Trimming", "IL2111")]
[module: UnconditionalSuppressMessage("AOT", "IL3050")]

namespace Tidelock
{
    internal static class AotPlatform
    {
        /// <summary>A constant to the ahead-of-time compiler, which then drops the emitter.</summary>
        public static bool CanEmit => RuntimeFeature.IsDynamicCodeSupported;

        /// <summary>The type and method of a frame that reflection knows nothing of.</summary>
        public static (string?, string?) NamesOf(StackFrame frame) =>
            DiagnosticMethodInfo.Create(frame) is { } method
                ? (method.DeclaringTypeName, method.Name)
                : default;

        /// <summary>The value inside a box, to change in place.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ref T Unbox<T>(object box) where T : struct => ref Unsafe.Unbox<T>(box);
    }
}
#else
using System.Reflection.Emit;

namespace Tidelock
{
    internal static unsafe class AotPlatform
    {
        /// <summary>
        /// Found by trying, since IL2CPP shares the class library of Mono, which has a JIT.
        /// </summary>
        public static readonly bool CanEmit = TryEmit();

        /// <summary>The type and method of a frame that reflection knows nothing of.</summary>
        public static (string?, string?) NamesOf(StackFrame _) => default;

        /// <summary>The value inside a box, to change in place. The call stands in for Unsafe.As.</summary>
        public static ref T Unbox<T>(object box) where T : struct =>
            ref ((delegate*<object, StrongBox<T>>)(delegate*<object, object>)&Same)(box).Value;

        private static object Same(object value) => value;

        private static bool TryEmit()
        {
            try
            {
                new DynamicMethod("probe", null, null, typeof(Host).Module).GetILGenerator();
                return true;
            }
            catch (NotSupportedException)
            {
                return false;
            }
        }
    }
}

// Trimmers match these by name.
namespace System.Diagnostics.CodeAnalysis
{
    [Flags]
    internal enum DynamicallyAccessedMemberTypes
    {
        PublicConstructors = 0x3,
        NonPublicConstructors = 0x4,
        PublicMethods = 0x8,
        NonPublicMethods = 0x10,
        PublicFields = 0x20,
        NonPublicFields = 0x40,
        PublicProperties = 0x200,
        NonPublicProperties = 0x400,
        PublicEvents = 0x800,
        NonPublicEvents = 0x1000,
        Interfaces = 0x2000,
    }

    [AttributeUsage(AttributeTargets.Parameter | AttributeTargets.GenericParameter)]
    internal sealed class DynamicallyAccessedMembersAttribute : Attribute
    {
        public DynamicallyAccessedMembersAttribute(DynamicallyAccessedMemberTypes memberTypes) =>
            MemberTypes = memberTypes;

        public DynamicallyAccessedMemberTypes MemberTypes { get; }
    }
}
#endif
