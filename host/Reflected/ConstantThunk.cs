using System.Reflection;

namespace Tidelock
{
    /// <summary>
    /// Gives a field that never changes. Reading it once is as quick as generated code, and some libraries
    /// have tens of thousands. Any thread may use it.
    /// </summary>
    internal sealed unsafe class ConstantThunk
    {
        private readonly FieldInfo field;
        private readonly Codec codec;
        private object? value;

        public ConstantThunk(HostMethod getter)
        {
            field = (FieldInfo)getter.Member!;
            codec = getter.Result.Codec;
            if (field.IsLiteral)
                value = ReflectionHelpers.TypedConstant(field.GetRawConstantValue(), field.FieldType);
        }

        // A reference shows by being null that a static constructor has yet to set it, and a struct does not.
        public static bool Serves(HostMethod method) =>
            method.Operation == Operation.GetField && method.Member is FieldInfo { IsStatic: true } field
                && (field.IsLiteral || (field.IsInitOnly && !field.FieldType.IsValueType));

        public void Run(Host host, long* frame) =>
            codec.WriteBoxed(host, frame, (value ??= field.GetValue(null))!);
    }
}
