using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// What woven code uses of host/Hotfix, imported into one module. It comes from the module's own
    /// references and never from reflection, which would bring in the core library that the weaver runs on.
    /// </summary>
    internal sealed class HostMembers
    {
        public readonly ModuleDefinition Module;

        private const string Name = "Tidelock";

        private readonly ModuleDefinition host;
        private readonly Dictionary<(string, string), MethodReference> methods = new();

        public HostMembers(ModuleDefinition module)
        {
            Module = module;
            AssemblyNameReference name = module.AssemblyReferences.FirstOrDefault(each => each.Name == Name)
                ?? new AssemblyNameReference(Name, null);
            host = (module.AssemblyResolver.Resolve(name) ?? throw new AssemblyResolutionException(name))
                .MainModule;
        }

        public TypeReference Task => Call("Forget").Parameters[0].ParameterType;

        public TypeReference TaskOf(TypeReference result) =>
            new TypeReference(Task.Namespace, "Task`1", Module, Task.Scope).With(new[] { result });

        public TypeReference Type(string name) => Module.ImportReference(Find(name));

        public MethodReference Slot(string name) => Method("HotfixSlot", name);

        public MethodReference Call(string name, params TypeReference[] arguments) =>
            Method("HotfixCall", name).With(arguments);

        public MethodReference Root(string name, params TypeReference[] arguments) =>
            Method("HotfixRoots", name).With(arguments);

        public CustomAttribute Attribute(string name, params object[] values)
        {
            MethodReference constructor = Method(name + "Attribute", ".ctor");
            var attribute = new CustomAttribute(constructor);
            for (int i = 0; i < values.Length; i++)
                attribute.ConstructorArguments.Add(new(constructor.Parameters[i].ParameterType, values[i]));
            return attribute;
        }

        public MethodReference Method(string type, string name)
        {
            if (methods.TryGetValue((type, name), out var known)) return known;
            MethodDefinition method = Find(type).Methods.Single(each => each.IsPublic && each.Name == name);
            return methods[(type, name)] = Module.ImportReference(method);
        }

        private TypeDefinition Find(string name) =>
            host.GetType("Tidelock.Woven." + name)
            ?? throw new ResolutionException(new TypeReference("Tidelock.Woven", name, host, host));
    }
}
