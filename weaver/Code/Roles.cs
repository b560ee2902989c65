using System.Linq;
using Mono.Cecil;
using Tidelock.Woven;

namespace Tidelock.Weaver
{
    /// <summary>Decides how a method's patch is called.</summary>
    internal static class Roles
    {
        public static StandInRole Of(MethodDefinition method)
        {
            StandInRole self = ChangesSelf(method) ? StandInRole.ChangesSelf : StandInRole.Original;
            if (method.IsConstructor || method.IsFinalizer()) return self | StandInRole.Observer;
            if (method.HasCompilerMark("AsyncStateMachine") && method.ReturnType.IsVoid())
                return StandInRole.AsyncVoid;
            if (TaskLikeWriter.BuilderOf(method) != null) return StandInRole.TaskLike;

            bool hasOneOutput =
                self == 0 && !method.Parameters.Any(each => each.ParameterType.Bare().IsByReference);
            return hasOneOutput && IsIterator(method.ReturnType) ? StandInRole.Iterator : self;
        }

        private static bool IsIterator(TypeReference type) => !type.IsArray && type.GetElementType().FullName
            is "System.Collections.IEnumerable" or "System.Collections.Generic.IEnumerable`1"
            or "System.Collections.IEnumerator" or "System.Collections.Generic.IEnumerator`1";

        private static bool ChangesSelf(MethodDefinition method)
        {
            if (!method.HasThis || !method.DeclaringType.IsValueType) return false;

            // Even a readonly struct is set by its constructors and its `init` accessors.
            if (method.IsConstructor || (method.IsSetter && method.ReturnType.IsRequiredModifier))
                return true;

            // C# too gives an async method or an iterator a copy.
            return !method.HasCompilerMark("AsyncStateMachine")
                && !method.HasCompilerMark("IteratorStateMachine")
                && !method.HasCompilerMark("IsReadOnly")
                && !method.DeclaringType.HasCompilerMark("IsReadOnly");
        }
    }
}
