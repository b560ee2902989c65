using System;
using System.Reflection;

namespace Tidelock.Generated
{
    /// <summary>Gives a method the key that the source generator gave it.</summary>
    internal static class MethodKeys
    {
        public static string Of(HostMethod method)
        {
            // Not the name that scripts know: a woven original has that of the method that it stands in for.
            string name = method.Member?.Name ?? method.Name;
            var key = new MemberKey(
                name, method.Member is FieldInfo, method.IsStatic, !method.IsStatic && IsPlain(method.Owner));
            if (method.Member is MethodInfo { IsGenericMethod: true } generic)
            {
                foreach (Type argument in generic.GetGenericArguments())
                    key.AddTypeArgument(argument.ToString());
            }
            key.AddValue(method.Result.Type.ToString(), IsPlain(method.Result), false, true, false);
            foreach (Parameter each in method.Parameters)
                key.AddValue(each.Type.Type.ToString(), IsPlain(each.Type), each.IsInput, each.IsOutput,
                    each.IsOptional);
            return key.ToString();
        }

        private static bool IsPlain(HostType type) =>
            (type.Kind == Kind.Nullable ? type.Inner! : type).Kind is Kind.Struct or Kind.Decimal;
    }
}
