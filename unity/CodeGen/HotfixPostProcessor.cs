using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;
using Unity.CompilationPipeline.Common.Diagnostics;
using Unity.CompilationPipeline.Common.ILPostProcessing;

namespace Tidelock.Weaver
{
    /// <summary>Weaves each assembly that uses Tidelock as Unity compiles it, for the Editor and for players.</summary>
    public sealed class HotfixPostProcessor : ILPostProcessor
    {
        public override ILPostProcessor GetInstance() => this;

        public override bool WillProcess(ICompiledAssembly compiledAssembly) =>
            compiledAssembly.References.Any(path => Path.GetFileName(path) == "Tidelock.dll");

        public override ILPostProcessResult Process(ICompiledAssembly compiledAssembly)
        {
            if (!WillProcess(compiledAssembly)) return new ILPostProcessResult(null);
            InMemoryAssembly compiled = compiledAssembly.InMemoryAssembly;
            using var references = new References(compiledAssembly.References);
            var image = new AssemblyImage(compiled.PeData, compiled.PdbData is { Length: > 0 } ? compiled.PdbData : null);
            using ModuleDefinition module = image.Read(references);

            var lists = new WrittenLists(module);
            var weaver = new ModuleWeaver(module, lists.Flags);
            bool hasWork = weaver.HasWork;
            List<DiagnosticMessage> errors = lists.Errors.Concat(weaver.Weave()).Select(Describe).ToList();
            if (errors.Count > 0 || !hasWork) return new ILPostProcessResult(null, errors);

            AssemblyImage woven = AssemblyImage.Write(module);
            return new ILPostProcessResult(new InMemoryAssembly(woven.Code, woven.Symbols ?? compiled.PdbData), errors);
        }

        private static DiagnosticMessage Describe(WeaveError error) => new DiagnosticMessage
        {
            DiagnosticType = DiagnosticType.Error,
            MessageData = $"TLW{(int)error.Code:000}: {error.Message}",
            File = error.File,
            Line = error.Line,
        };
    }
}
