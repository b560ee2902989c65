using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        public static void Raise() => beforeAssemblyReload?.Invoke();
    }

    public static class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        internal static void Raise(PlayModeStateChange state) => playModeStateChanged?.Invoke(state);
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ending) { }
    }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext context);
    }

    public sealed class AssetImportContext
    {
        public string assetPath { get; set; }
        public UnityEngine.Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, UnityEngine.Object asset) { }
        public void SetMainObject(UnityEngine.Object asset) => mainObject = asset;
    }
}

namespace UnityEditor.Build
{
    public interface IUnityLinkerProcessor
    {
        int callbackOrder { get; }
        string GenerateAdditionalLinkXmlFile(Reporting.BuildReport report, UnityLinker.UnityLinkerBuildPipelineData data);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport { }
}

namespace UnityEditor.UnityLinker
{
    public sealed class UnityLinkerBuildPipelineData { }
}

namespace UnityEditor.Compilation
{
    public enum AssembliesType { Player }

    public sealed class Assembly
    {
        public string name { get; internal set; }
    }

    public static class CompilationPipeline
    {
        public static Assembly[] GetAssemblies(AssembliesType type) => AppDomain.CurrentDomain.GetAssemblies()
            .Select(assembly => new Assembly { name = assembly.GetName().Name })
            .Where(assembly => !assembly.name.EndsWith(".Editor", StringComparison.Ordinal))
            .ToArray();
    }
}

namespace Unity.CompilationPipeline.Common.Diagnostics
{
    public enum DiagnosticType { Error = 1, Warning }

    public class DiagnosticMessage
    {
        public DiagnosticType DiagnosticType { get; set; }
        public string MessageData { get; set; }
        public string File { get; set; }
        public int Line { get; set; }
    }
}

namespace Unity.CompilationPipeline.Common.ILPostProcessing
{
    public interface ICompiledAssembly
    {
        InMemoryAssembly InMemoryAssembly { get; }
        string[] References { get; }
    }

    public class InMemoryAssembly
    {
        public InMemoryAssembly(byte[] peData, byte[] pdbData) => (PeData, PdbData) = (peData, pdbData);

        public byte[] PeData { get; }
        public byte[] PdbData { get; }
    }

    public class ILPostProcessResult
    {
        public ILPostProcessResult(InMemoryAssembly assembly, List<Diagnostics.DiagnosticMessage> diagnostics = null)
        {
            InMemoryAssembly = assembly;
            Diagnostics = diagnostics ?? new List<Diagnostics.DiagnosticMessage>();
        }

        public InMemoryAssembly InMemoryAssembly { get; }
        public List<Diagnostics.DiagnosticMessage> Diagnostics { get; }
    }

    public abstract class ILPostProcessor
    {
        public abstract ILPostProcessor GetInstance();
        public abstract bool WillProcess(ICompiledAssembly compiledAssembly);
        public abstract ILPostProcessResult Process(ICompiledAssembly compiledAssembly);
    }
}
