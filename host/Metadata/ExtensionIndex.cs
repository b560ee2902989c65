using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// The extension methods of loaded assemblies, by name, brought up to date when asked.
    /// Any thread may use it.
    /// </summary>
    internal static class ExtensionIndex
    {
        private static readonly Dictionary<string, List<MethodInfo>> ByName =
            new Dictionary<string, List<MethodInfo>>();
        private static readonly HashSet<Assembly> Indexed = new HashSet<Assembly>();
        private static volatile int epoch = -1;

        public static List<HostMethod> Find(HostType type, string name)
        {
            var methods = new List<HostMethod>();
            foreach (MethodInfo method in Named(name))
            {
                if (Extends(method, type)) methods.Add(MethodRegistry.Of(method));
            }
            return methods;
        }

        public static List<string> Names(HostType type)
        {
            Update();
            List<string> names;
            lock (ByName) names = new List<string>(ByName.Keys);
            return names.FindAll(name => Array.Exists(Named(name), method => Extends(method, type)));
        }

        private static MethodInfo[] Named(string name)
        {
            Update();
            lock (ByName)
                return ByName.TryGetValue(name, out var found) ? found.ToArray() : Array.Empty<MethodInfo>();
        }

        private static bool Extends(MethodInfo method, HostType type)
        {
            try
            {
                Type receiver = method.GetParameters()[0].ParameterType.WithoutRef();
                if (receiver.IsByRefLike) return false;
                return receiver.ContainsGenericParameters
                    ? Inference.MayExtend(method, receiver, type.Type)
                    : type.IsAssignableTo(TypeRegistry.Of(receiver));
            }
            catch (Exception exception) when (exception.IsLoadFailure())
            {
                return false;
            }
        }

        private static void Update()
        {
            int current = Assemblies.Epoch;
            if (epoch == current) return;

            // Naming LINQ loads it, so scripts have it whether or not the program uses it.
            Index(typeof(System.Linq.Enumerable).Assembly);
            foreach (Assembly assembly in Assemblies.Loaded) Index(assembly);
            epoch = current;
        }

        private static void Index(Assembly assembly)
        {
            lock (ByName)
            {
                if (Indexed.Contains(assembly)) return;
            }
            List<MethodInfo> methods = ExtensionsIn(assembly);
            lock (ByName)
            {
                if (!Indexed.Add(assembly)) return;
                foreach (MethodInfo method in methods)
                {
                    if (!ByName.TryGetValue(method.Name, out var named))
                        ByName[method.Name] = named = new List<MethodInfo>();
                    named.Add(method);
                }
            }
        }

        private static List<MethodInfo> ExtensionsIn(Assembly assembly)
        {
            var methods = new List<MethodInfo>();
            if (!IsMarked(assembly, typeof(ExtensionAttribute))) return methods;
            foreach (Type type in Assemblies.TypesIn(assembly))
            {
                if (!type.IsAbstract || !type.IsSealed || !IsMarked(type, typeof(ExtensionAttribute)))
                    continue;
                if (!type.IsPublic && !IsMarked(type, typeof(LuaCallCSharpAttribute))
                    && !IsMarked(type, typeof(ReflectionUseAttribute))) continue;
                foreach (MethodInfo method in type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    if (IsMarked(method, typeof(ExtensionAttribute))) methods.Add(method);
                }
            }
            return methods;
        }

        private static bool IsMarked(ICustomAttributeProvider target, Type attribute)
        {
            try
            {
                return target.IsDefined(attribute, false);
            }
            catch (Exception exception) when (exception.IsLoadFailure() || exception is NotSupportedException)
            {
                return false;
            }
        }
    }
}
