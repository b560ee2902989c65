using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo(Tidelock.BridgeAssembly.Name)]

namespace Tidelock
{
    /// <summary>
    /// The one dynamic assembly for emitted classes, which may use internal types. Any thread may use it.
    /// </summary>
    internal static class BridgeAssembly
    {
        public const string Name = "Tidelock.Bridges";

        private static readonly AssemblyBuilder Builder = NewAssembly();
        private static readonly ModuleBuilder Module = Builder.DefineDynamicModule(Name);
        private static readonly HashSet<Assembly> Opened = new HashSet<Assembly>();
        private static int count;

        /// <summary>Makes a subclass of <see cref="TableBridge"/>.</summary>
        public static Type Define(HostType contract, Action<TypeBuilder> fill)
        {
            lock (Module)
            {
                OpenUp(typeof(TableBridge));
                string name = $"LuaTableAs{TypeNames.WithoutArity(contract.Type.Name)}_{++count}";
                TypeBuilder builder = Module.DefineType(name, TypeAttributes.Sealed, typeof(TableBridge));
                fill(builder);
                return builder.CreateType()!;
            }
        }

        /// <summary>Lets the class that is being defined use a type that is not public.</summary>
        public static void OpenUp(Type type)
        {
            while (type.HasElementType) type = type.GetElementType()!;
            Array.ForEach(type.GenericTypeArguments, OpenUp);
            if (type.IsVisible || !Opened.Add(type.Assembly)) return;

            ConstructorInfo attribute = typeof(IgnoresAccessChecksToAttribute).GetConstructors()[0];
            Builder.SetCustomAttribute(
                new CustomAttributeBuilder(attribute, new object?[] { type.Assembly.GetName().Name }));
        }

        // Mono does not know the attribute, but spares the assemblies that its own library emits.
        private static AssemblyBuilder NewAssembly()
        {
            var name = new AssemblyName(Name);
            MethodInfo? trusted = typeof(AppDomain).GetMethod(
                "DefineInternalDynamicAssembly", BindingFlags.NonPublic | BindingFlags.Instance);
            object[] arguments = { name, AssemblyBuilderAccess.Run };
            return trusted?.Invoke(AppDomain.CurrentDomain, arguments) as AssemblyBuilder
                ?? AssemblyBuilder.DefineDynamicAssembly(name, AssemblyBuilderAccess.Run);
        }
    }
}

namespace System.Runtime.CompilerServices
{
    /// <summary>The .NET runtime matches this by name.</summary>
    [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
    internal sealed class IgnoresAccessChecksToAttribute : Attribute
    {
        public IgnoresAccessChecksToAttribute(string assemblyName) => AssemblyName = assemblyName;

        public string AssemblyName { get; }
    }
}
