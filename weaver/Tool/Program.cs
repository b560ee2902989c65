using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;

namespace Tidelock.Weaver
{
    /// <summary>Weaves one assembly in place, for Tidelock.Hotfix.targets.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length is not (2 or 3))
            {
                Console.Error.WriteLine(
                    "Usage: Tidelock.Weave ASSEMBLY FILE_OF_REFERENCES [STRONG_NAME_KEY]");
                return 2;
            }

            IReadOnlyList<WeaveError> errors;
            try
            {
                using var references = new References(File.ReadAllLines(arguments[1]));
                errors = Weave(arguments[0], references, arguments.Length > 2 ? arguments[2] : null);
            }
            catch (Exception failure) when (failure is IOException or UnauthorizedAccessException
                or BadImageFormatException or ResolutionException or InvalidOperationException)
            {
                string message = $"cannot weave {arguments[0]}: {failure.Message}";
                errors = new[] { new WeaveError(WeaveCode.Unreadable, message) };
            }
            foreach (WeaveError error in errors) Console.Error.WriteLine(error);
            return errors.Count == 0 ? 0 : 1;
        }

        private static IReadOnlyList<WeaveError> Weave(string path, References references, string? keyFile)
        {
            AssemblyImage image = AssemblyImage.Load(path);
            using ModuleDefinition module = image.Read(references);
            var lists = new ListedTypes(module, image, references);
            var weaver = new ModuleWeaver(module, lists.Flags);
            bool hasWork = weaver.HasWork;
            IReadOnlyList<WeaveError> errors = lists.Errors.Concat(weaver.Weave()).ToList();
            if (errors.Count > 0) return errors;
            if (!hasWork) return weaver.Verify();

            // What ships is the bytes, so those are what is checked.
            AssemblyImage woven =
                AssemblyImage.Write(module, keyFile == null ? null : File.ReadAllBytes(keyFile));
            using ModuleDefinition written = woven.Read(references);
            errors = new ModuleWeaver(written, lists.Flags).Verify();
            if (errors.Count == 0) woven.Save(path);
            return errors;
        }
    }
}
