using System;
using System.Collections.Generic;
using System.IO;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Resolves to the assemblies that the compiler saw, and never to the weaver's own runtime.
    /// </summary>
    internal sealed class References : IAssemblyResolver
    {
        private readonly Dictionary<string, string> paths = new(StringComparer.OrdinalIgnoreCase);
        private readonly Dictionary<string, AssemblyDefinition> opened = new();

        public References(IEnumerable<string> files)
        {
            foreach (string file in files) paths[Path.GetFileNameWithoutExtension(file)] = file;
        }

        public string? PathOf(string name) => paths.GetValueOrDefault(name);

        public AssemblyDefinition Resolve(AssemblyNameReference name)
        {
            if (opened.TryGetValue(name.Name, out var known)) return known;
            string path = PathOf(name.Name) ?? throw new AssemblyResolutionException(name);
            return opened[name.Name] =
                AssemblyDefinition.ReadAssembly(path, new() { AssemblyResolver = this });
        }

        public AssemblyDefinition Resolve(AssemblyNameReference name, ReaderParameters parameters) =>
            Resolve(name);

        public void Dispose()
        {
            foreach (AssemblyDefinition assembly in opened.Values) assembly.Dispose();
        }
    }
}
