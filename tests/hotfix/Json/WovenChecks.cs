using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Tidelock.Hotfix.Json
{
    static class WovenChecks
    {
        const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.Instance | BindingFlags.Static;

        // Between them these meet every constraint in the assembly.
        static readonly Type[] Candidates =
        {
            typeof(int), typeof(object), typeof(JArray), typeof(JsonObjectAttribute), typeof(DayOfWeek),
        };

        public static bool Run(string expected)
        {
            Type[] types = typeof(JsonConvert).Assembly.GetTypes();
            int compiled = types.Sum(Compile);
            Console.WriteLine($"{compiled} methods passed the JIT");
            if (!Matches("woven", expected)) return false;

            using var env = new LuaEnv();
            env.DoString(@"
                calls = 0
                local function pass(original, ...) calls = calls + 1 return original(...) end
                function patch(type, name) tidelock.hotfix(type, name, pass) end");
            LuaFunction patch = env.Global.Get<LuaFunction>("patch");
            var names = types.SelectMany(type => LosslessNames(type).Select(name => (type, name))).ToList();
            foreach ((Type type, string name) in names) patch.Call(type, name);
            if (!Matches("patched", expected)) return false;

            long calls = env.Global.Get<long>("calls");
            Console.WriteLine($"Same results when woven, and with {calls} calls of {names.Count} patches");
            return calls > 1000;
        }

        static bool Matches(string state, string expected)
        {
            string actual = Workload.Run();
            if (actual != expected)
                Console.WriteLine($"FAIL: {state}, it gave\n{actual}\ninstead of\n{expected}");
            return actual == expected;
        }

        static int Compile(Type type)
        {
            if (type.IsGenericTypeDefinition)
                type = Close(type.GetGenericArguments().Length, type.MakeGenericType);
            var methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared))
                .Where(method => method.GetMethodBody() != null)
                .ToList();
            foreach (MethodBase each in methods)
            {
                MethodBase method = each is MethodInfo { IsGenericMethodDefinition: true } generic
                    ? Close(generic.GetGenericArguments().Length, generic.MakeGenericMethod)
                    : each;
                Type[] own = method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes;
                RuntimeHelpers.PrepareMethod(
                    method.MethodHandle,
                    type.GenericTypeArguments.Concat(own).Select(x => x.TypeHandle).ToArray());

                // Mono ignores that, but compiles a method to give its address.
                if (Type.GetType("Mono.Runtime") != null) method.MethodHandle.GetFunctionPointer();
            }
            return methods.Count;
        }

        static T Close<T>(int arity, Func<Type[], T> make)
        {
            foreach (Type candidate in Candidates)
            {
                try
                {
                    return make(Enumerable.Repeat(candidate, arity).ToArray());
                }
                catch (ArgumentException)
                {
                    // It breaks a constraint.
                }
            }
            throw new InvalidOperationException($"no type arguments fit {make.Target}");
        }

        // Of the names whose every overload takes and gives only what a trip through Lua leaves as it was.
        static IEnumerable<string> LosslessNames(Type type) =>
            from method in type.GetMethods(Declared)
            where method.Name.StartsWith("<Hotfix>Original")
            let name = (string)method.CustomAttributes.Single().ConstructorArguments[0].Value
            group method by name into overloads
            where overloads.All(method => IsLossless(method.ReturnType) && method.GetParameters().All(
                each => IsLossless(each.ParameterType) && !each.IsDefined(typeof(ParamArrayAttribute))))
            select overloads.Key;

        // Behind `object` an int would come back as a long, and a byte[] always as a copy.
        static bool IsLossless(Type type) => type.IsByRef
            ? IsLossless(type.GetElementType())
            : !(type.IsGenericParameter || type.IsAssignableFrom(typeof(int))
                || type.IsAssignableFrom(typeof(byte[])))
                || type == typeof(int) || type == typeof(int?);
    }
}
