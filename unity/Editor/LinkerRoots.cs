using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Xml.Linq;
using Tidelock.Generated;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.Compilation;
using UnityEditor.UnityLinker;
using Assembly = System.Reflection.Assembly;

namespace Tidelock.Editor
{
    /// <summary>
    /// Keeps what scripts use from being stripped, by the generator's manifests. Unity ignores a link.xml in
    /// a package.
    /// </summary>
    public sealed class LinkerRoots : IUnityLinkerProcessor
    {
        public int callbackOrder => 0;

        public string GenerateAdditionalLinkXmlFile(BuildReport report, UnityLinkerBuildPipelineData data)
        {
            var shipped = new HashSet<string>(
                CompilationPipeline.GetAssemblies(AssembliesType.Player).Select(assembly => assembly.name));
            IEnumerable<Type> kept = AppDomain.CurrentDomain.GetAssemblies()
                .Where(assembly => shipped.Contains(NameOf(assembly)))
                .SelectMany(KeptBy)
                .Concat(Roots.Essentials)
                .Distinct();

            var linker = new XElement("linker", Whole("assembly", NameOf(typeof(LuaEnv).Assembly)));
            foreach (var types in kept.GroupBy(type => NameOf(type.Assembly)).OrderBy(each => each.Key))
            {
                // The Editor has some that the player lacks.
                linker.Add(new XElement(
                    "assembly",
                    new XAttribute("fullname", types.Key),
                    new XAttribute("ignoreIfMissing", "1"),
                    types.Select(type => Whole("type", type.FullName!.Replace('+', '/')))));
            }
            string path = Path.Combine(Directory.CreateDirectory("Temp").FullName, "Tidelock.link.xml");
            linker.Save(path);
            return path;
        }

        private static string NameOf(Assembly assembly) => assembly.GetName().Name!;

        private static XElement Whole(string kind, string name) =>
            new XElement(kind, new XAttribute("fullname", name), new XAttribute("preserve", "all"));

        private static IEnumerable<Type> KeptBy(Assembly assembly)
        {
            if (assembly.GetCustomAttribute<ExportsAttribute>()?.GetType() is not Type exports) yield break;
            yield return exports;

            Type holder = assembly.GetType(exports.Namespace + ".Manifest", throwOnError: true)!;
            string manifest = holder.GetCustomAttribute<ContentsAttribute>()!.Lines;
            foreach (string[] fields in manifest.Split('\n').Select(line => line.Split('\t')))
            {
                // Less any rank or type arguments. The assembly may be a facade, which a linker does not follow.
                if (fields.Length == 3 && Type.GetType($"{fields[2].Split('[', '*')[0]}, {fields[1]}") is Type type)
                    yield return type;
            }
        }
    }
}
