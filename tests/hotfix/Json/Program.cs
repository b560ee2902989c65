using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Mono.Cecil;
using Tidelock.Weaver;

namespace Tidelock.Hotfix.Json
{
    /// <summary>
    /// Copies itself beside a woven Newtonsoft.Json, and has that copy check it against this one's results.
    /// </summary>
    static class Program
    {
        static int Main(string[] args)
        {
            if (args.Length > 0) return WovenChecks.Run(File.ReadAllText(args[0])) ? 0 : 1;

            string self = typeof(Program).Assembly.Location;
            string copy = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Directory.CreateDirectory(copy);
            try
            {
                foreach (string file in Directory.GetFiles(Path.GetDirectoryName(self)))
                    File.Copy(file, Path.Combine(copy, Path.GetFileName(file)));
                Weave(Path.Combine(copy, "Newtonsoft.Json.dll"));
                File.WriteAllText(Path.Combine(copy, "expected.txt"), Workload.Run());

                string runtime = Process.GetCurrentProcess().MainModule.FileName;
                var start = new ProcessStartInfo(
                    runtime, Path.GetFileName(self) + " expected.txt")
                { WorkingDirectory = copy };
                using var child = Process.Start(start);
                child.WaitForExit();
                return child.ExitCode;
            }
            finally
            {
                Directory.Delete(copy, recursive: true);
            }
        }

        static void Weave(string path)
        {
            using var resolver = new DefaultAssemblyResolver();
            resolver.AddSearchDirectory(Path.GetDirectoryName(path));
            string library = Path.GetDirectoryName(typeof(object).Assembly.Location);
            resolver.AddSearchDirectory(library);
            resolver.AddSearchDirectory(Path.Combine(library, "Facades"));
            using ModuleDefinition module = AssemblyImage.Load(path).Read(resolver);
            var everything = module.GetTypes().ToDictionary(type => type.FullName.Replace('/', '+'), _ => 0);
            var errors = new ModuleWeaver(module, everything).Weave();
            if (errors.Count > 0) throw new InvalidOperationException(string.Join("\n", errors));

            long before = new FileInfo(path).Length;
            AssemblyImage.Write(module).Save(path);
            Console.WriteLine(
                $"Newtonsoft.Json grew from {before / 1024} to {new FileInfo(path).Length / 1024} KB");
        }
    }
}
