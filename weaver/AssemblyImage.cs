using System;
using System.IO;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// The bytes of an assembly and of its symbols, in whichever form the compiler gave them.
    /// </summary>
    public sealed class AssemblyImage
    {
        public AssemblyImage(byte[] code, byte[]? symbols)
        {
            Code = code;
            Symbols = symbols;
        }

        public byte[] Code { get; }

        /// <summary>Null if there are none, or they are embedded in the code.</summary>
        public byte[]? Symbols { get; }

        public static AssemblyImage Load(string path) => new(
            File.ReadAllBytes(path),
            File.Exists(SymbolsOf(path)) ? File.ReadAllBytes(SymbolsOf(path)) : null);

        /// <param name="module">One from <see cref="Read"/>.</param>
        /// <param name="key">The strong-name key to sign with again, if it was signed.</param>
        public static AssemblyImage Write(ModuleDefinition module, byte[]? key = null)
        {
            using MemoryStream code = new(), symbols = new();

            // Only Windows can write its own form of symbols, so those become portable.
            ISymbolWriterProvider? writer = module.SymbolReader switch
            {
                null => null,
                EmbeddedPortablePdbReader _ => new EmbeddedWriterProvider(),
                _ => new PortablePdbWriterProvider(),
            };
            module.Write(code, new WriterParameters
            {
                SymbolWriterProvider = writer,
                SymbolStream = writer == null ? null : symbols,
                DeterministicMvid = true,
                StrongNameKeyBlob = key,
            });
            byte[] written = symbols.ToArray();
            return new(code.ToArray(), written.Length > 0 ? written : null);
        }

        public ModuleDefinition Read(IAssemblyResolver resolver)
        {
            var module =
                ModuleDefinition.ReadModule(new MemoryStream(Code), new() { AssemblyResolver = resolver });

            // The header decides, since an earlier build with other settings may have left a file behind.
            ImageDebugHeaderEntry[] entries = module.GetDebugHeader().Entries;
            bool Has(ImageDebugType type) => Array.Exists(entries, each => each.Directory.Type == type);
            if (Has(ImageDebugType.EmbeddedPortablePdb))
                module.ReadSymbols(
                    new EmbeddedPortablePdbReaderProvider().GetSymbolReader(module, module.Name));
            else if (Has(ImageDebugType.CodeView) && Symbols != null)
                module.ReadSymbols(
                    new DefaultSymbolReaderProvider().GetSymbolReader(module, new MemoryStream(Symbols)));
            return module;
        }

        /// <summary>
        /// Each file is replaced whole, and the code last, so that it is woven again if this stops.
        /// </summary>
        public void Save(string path)
        {
            if (Symbols != null) Replace(SymbolsOf(path), Symbols);
            Replace(path, Code);
        }

        private static string SymbolsOf(string path) => Path.ChangeExtension(path, ".pdb");

        private static void Replace(string path, byte[] bytes)
        {
            File.WriteAllBytes(path + ".woven", bytes);
            File.Replace(path + ".woven", path, null);
        }

        // Cecil's own wants the name of a file, though it writes none.
        private sealed class EmbeddedWriterProvider : ISymbolWriterProvider
        {
            public ISymbolWriter GetSymbolWriter(ModuleDefinition module, Stream symbolStream) =>
                GetSymbolWriter(module, module.Name);

            public ISymbolWriter GetSymbolWriter(ModuleDefinition module, string fileName) =>
                new EmbeddedPortablePdbWriterProvider().GetSymbolWriter(module, fileName);
        }
    }
}
