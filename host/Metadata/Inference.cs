using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>
    /// One inference of a method's type arguments, by the rules of TL_ASK_INFERENCE. One thread uses it.
    /// </summary>
    internal sealed class Inference
    {
        private readonly Type?[] types;
        private readonly Evidence[] evidence;

        private Inference(int count)
        {
            types = new Type?[count];
            evidence = new Evidence[count];
        }

        /// <summary>What is known of a type parameter. Each overrules those before it.</summary>
        private enum Evidence
        {
            None,
            Mentioned,
            Number,
            AtMost,
            AtLeast,
            Exact,
        }

        /// <summary>Null if nothing fits. An argument of type void tells nothing.</summary>
        public static HostMethod? Infer(HostMethod definition, Type[] arguments)
        {
            if (definition.TypeParameterCount == 0) return null;
            var inference = new Inference(definition.TypeParameterCount);
            int next = 0;
            foreach (Parameter parameter in definition.Parameters)
            {
                if (!parameter.IsInput || next == arguments.Length) continue;
                Type type = parameter.Type.Type;
                int end = next + 1;
                if ((parameter.Flags & ParameterFlags.Params) != 0
                    && !IsWholeCollection(type, arguments, next))
                {
                    type = type.GetElementType() ?? type.GetGenericArguments()[0];
                    end = arguments.Length;
                }
                for (; next < end; next++)
                {
                    if (!inference.AddArgument(type, arguments[next])) return null;
                }
            }
            return inference.Result() is Type[] types
                ? LinqStandIns.Find(definition, types, arguments) ?? Generics.MakeMethod(definition, types)
                : null;
        }

        /// <summary>
        /// Whether a generic extension method fits a type, as far as its first parameter shows.
        /// </summary>
        public static bool MayExtend(MethodInfo definition, Type receiver, Type type)
        {
            var inference = new Inference(definition.GetGenericArguments().Length);
            return inference.Add(receiver, type, Evidence.AtLeast)
                && (inference.Result() is not Type[] types || Generics.MakeMethod(definition, types) != null);
        }

        private static bool IsWholeCollection(Type parameter, Type[] arguments, int first)
        {
            if (first != arguments.Length - 1) return false;
            Type argument = arguments[first];
            return argument.IsSZArray || argument == typeof(LuaTable)
                || (argument != typeof(string) && parameter.IsGenericType
                    && argument.Instantiations(parameter.GetGenericTypeDefinition()).Count > 0);
        }

        private static int NumberWidth(Type type) =>
            type == typeof(int) ? 1 : type == typeof(long) ? 2 : type == typeof(double) ? 3 : 0;

        // Arguments come with their run-time types, so a Cat and a Dog must make an Animal.
        private static Type CommonBase(Type a, Type b)
        {
            if (b.IsAssignableFrom(a)) return b;
            Type? common = a;
            while (common != null && !common.IsAssignableFrom(b)) common = common.BaseType;
            return common == null || common == typeof(ValueType) ? typeof(object) : common;
        }

        private Type[]? Result() => Array.IndexOf(types, null) < 0 ? types as Type[] : null;

        private bool AddArgument(Type parameter, Type argument)
        {
            if (argument == typeof(void)) return true;
            if ((argument == typeof(LuaTable) || argument == typeof(LuaFunction))
                && !parameter.IsGenericParameter)
            {
                Mention(parameter);
                return true;
            }
            parameter = Nullable.GetUnderlyingType(parameter) ?? parameter;
            return Add(parameter, argument, NumberWidth(argument) > 0 ? Evidence.Number : Evidence.AtLeast);
        }

        private void Mention(Type parameter)
        {
            if (parameter.IsGenericParameter) Add(parameter, typeof(object), Evidence.Mentioned);
            else if (parameter.HasElementType) Mention(parameter.GetElementType()!);
            else Array.ForEach(parameter.GetGenericArguments(), Mention);
        }

        private bool Add(Type parameter, Type argument, Evidence strength)
        {
            if (!parameter.ContainsGenericParameters) return true;
            if (parameter.IsGenericParameter)
            {
                if (parameter.DeclaringMethod != null)
                    Settle(parameter.GenericParameterPosition, argument, strength);
                return true;
            }
            if (parameter.IsSpan())
            {
                Type? element = argument == typeof(string) ? typeof(char) : argument.GetElementType();
                return element != null
                    && AddInner(parameter.GetGenericArguments()[0], element, Evidence.AtLeast);
            }
            if (parameter.IsArray)
            {
                return argument.IsArray && argument.GetArrayRank() == parameter.GetArrayRank()
                    && AddInner(parameter.GetElementType()!, argument.GetElementType()!, strength);
            }
            return parameter.IsGenericType && AddGeneric(parameter, argument, strength);
        }

        private bool AddGeneric(Type parameter, Type argument, Evidence strength)
        {
            Type definition = parameter.GetGenericTypeDefinition();
            var matches = argument.Instantiations(definition);
            if (matches.Count == 0) return false;

            Type[] declared = definition.GetGenericArguments();
            Type[] wanted = parameter.GetGenericArguments(), given = matches[0].GetGenericArguments();
            for (int i = 0; i < declared.Length; i++)
            {
                var variance =
                    declared[i].GenericParameterAttributes & GenericParameterAttributes.VarianceMask;
                Evidence inner = variance == GenericParameterAttributes.None || strength == Evidence.Exact
                    ? Evidence.Exact
                    : variance == GenericParameterAttributes.Covariant ? Evidence.AtLeast : Evidence.AtMost;
                if (!AddInner(wanted[i], given[i], inner)) return false;
            }
            return true;
        }

        // Variance is for reference types only.
        private bool AddInner(Type parameter, Type argument, Evidence strength) =>
            Add(parameter, argument, argument.IsValueType ? Evidence.Exact : strength);

        private void Settle(int position, Type type, Evidence strength)
        {
            if (strength < evidence[position]) return;
            Type? known = types[position];
            types[position] = strength > evidence[position] ? type : strength switch
            {
                Evidence.Number => NumberWidth(type) > NumberWidth(known!) ? type : known,
                Evidence.AtMost => known!.IsAssignableFrom(type) ? type : known,
                Evidence.AtLeast => CommonBase(known!, type),
                _ => known,
            };
            evidence[position] = strength;
        }
    }
}
