using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace Tidelock
{
    /// <summary>The loaded assemblies, and news of more. Any thread may use it.</summary>
    internal static unsafe class Assemblies
    {
        private static readonly List<IntPtr> Watchers = new List<IntPtr>();
        private static readonly Dictionary<Assembly, Type[]> Types = new Dictionary<Assembly, Type[]>();
        private static volatile int epoch;

        static Assemblies() => AppDomain.CurrentDomain.AssemblyLoad += OnLoad;

        /// <summary>Changes whenever an assembly is loaded.</summary>
        public static int Epoch => epoch;

        public static Assembly[] Loaded => AppDomain.CurrentDomain.GetAssemblies();

        /// <summary>Keeps an environment's epoch up to date until <see cref="Unwatch"/>.</summary>
        public static void Watch(Shared* shared)
        {
            lock (Watchers) Watchers.Add((IntPtr)shared);
        }

        public static void Unwatch(Shared* shared)
        {
            lock (Watchers) Watchers.Remove((IntPtr)shared);
        }

        /// <summary>Loads an assembly by its name or its path.</summary>
        public static void Load(string name)
        {
            bool isPath = name.EndsWith(".dll", StringComparison.OrdinalIgnoreCase) && File.Exists(name);
            _ = isPath ? Assembly.LoadFrom(name) : Assembly.Load(name);
        }

        /// <summary>Whether it is the framework's or ours, whose internal types scripts do not see.</summary>
        public static bool IsLibrary(Assembly assembly) =>
            assembly == typeof(Assemblies).Assembly || IsFrameworkName(assembly.FullName ?? "");

        /// <summary>For the name of an assembly, a namespace or a type.</summary>
        public static bool IsFrameworkName(string name)
        {
            int end = name.IndexOfAny(new[] { '.', ',' });
            return (end < 0 ? name : name.Substring(0, end))
                is "System" or "Microsoft" or "Mono" or "mscorlib" or "netstandard" or "WindowsBase";
        }

        /// <summary>
        /// The types that scripts see. The first call for an assembly loads them all, which is slow.
        /// </summary>
        public static Type[] TypesIn(Assembly assembly)
        {
            if (assembly.IsDynamic) return Type.EmptyTypes;
            lock (Types)
            {
                if (Types.TryGetValue(assembly, out var known)) return known;
            }
            Type[] types = List(assembly);
            lock (Types) return Types[assembly] = types;
        }

        private static Type[] List(Assembly assembly)
        {
            try
            {
                return IsLibrary(assembly) ? assembly.GetExportedTypes() : assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException partial)
            {
                return Array.FindAll(partial.Types, type => type != null)!;
            }
            catch (Exception exception) when (exception.IsLoadFailure())
            {
                return Type.EmptyTypes;
            }
        }

        private static void OnLoad(object? sender, AssemblyLoadEventArgs arguments)
        {
            lock (Watchers)
            {
                epoch++;
                for (int i = 0; i < Watchers.Count; i++) ((Shared*)Watchers[i])->AssemblyEpoch = epoch;
            }
        }
    }
}
