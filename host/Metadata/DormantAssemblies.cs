using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace Tidelock
{
    /// <summary>
    /// Assemblies of the framework and the program that may not be loaded yet. Loading the whole framework
    /// is slow, so its assemblies are picked by name. Any thread may use this.
    /// </summary>
    internal static class DormantAssemblies
    {
        private const string MonoSuffix =
            ", Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089";

        // Between them these hold, or forward to, the types whose assembly is not named after them.
        private static readonly string[] Umbrellas =
            { "System", "System.Core", "System.Numerics", "netstandard" };

        private static readonly List<Candidate> All = List();

        /// <summary>Whether the framework has assemblies in that namespace.</summary>
        public static bool IsFrameworkNamespace(string name) =>
            Assemblies.IsFrameworkName(name) && All.Exists(candidate => IsWithin(candidate.Name, name));

        /// <summary>Loads the assemblies that may have a type, the likeliest first, one per step.</summary>
        public static IEnumerable<Assembly> Load(string typeName)
        {
            foreach (Candidate candidate in CandidatesFor(typeName))
            {
                if (candidate.Load() is Assembly assembly) yield return assembly;
            }
        }

        private static List<Candidate> CandidatesFor(string typeName)
        {
            if (!Assemblies.IsFrameworkName(typeName))
                return All.FindAll(each => !Assemblies.IsFrameworkName(each.Name));

            List<Candidate> found =
                All.FindAll(each => each.Name == typeName || IsWithin(typeName, each.Name));
            found.Sort((a, b) => b.Name.Length - a.Name.Length);
            found.AddRange(All.FindAll(each => Array.IndexOf(Umbrellas, each.Name) >= 0));

            // System.Collections.Frozen is in System.Collections.Immutable, and so on.
            string[] parts = typeName.Split('.');
            if (parts.Length > 2)
                found.AddRange(All.FindAll(each => IsWithin(each.Name, parts[0] + "." + parts[1])));
            return found;
        }

        private static bool IsWithin(string name, string outer) =>
            name.Length > outer.Length && name[outer.Length] == '.'
                && name.StartsWith(outer, StringComparison.Ordinal);

        private static List<Candidate> List()
        {
            var all = new List<Candidate>();
            if (AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES") is string paths)
            {
                const StringSplitOptions options = StringSplitOptions.RemoveEmptyEntries;
                foreach (string path in paths.Split(Path.PathSeparator, options))
                    all.Add(new Candidate(Path.GetFileNameWithoutExtension(path), ""));
                return all;
            }

            // With no JIT nothing can be loaded later.
            if (!AotPlatform.CanEmit) return all;

            // Mono keeps no such list.
            foreach (string name in new[] { "System", "System.Core", "System.Numerics" })
                all.Add(new Candidate(name, MonoSuffix));
            if (Assembly.GetEntryAssembly() is not Assembly program) return all;
            foreach (AssemblyName name in program.GetReferencedAssemblies())
                all.Add(new Candidate(name.Name!, name.FullName.Substring(name.Name!.Length)));
            return all;
        }

        private sealed class Candidate
        {
            public readonly string Name;
            private readonly string qualifiers;
            private volatile Assembly? assembly;
            private volatile bool isMissing;

            public Candidate(string name, string qualifiers)
            {
                Name = name;
                this.qualifiers = qualifiers;
            }

            public Assembly? Load()
            {
                try
                {
                    return isMissing ? null : assembly ??= Assembly.Load(Name + qualifiers);
                }
                catch (Exception exception) when (exception.IsLoadFailure())
                {
                    isMissing = true;
                    return null;
                }
            }
        }
    }
}
