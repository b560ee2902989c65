using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Tidelock.Tool;

/// <summary>Finds this system's native libraries in the installed tool, which has those of every system.</summary>
internal static class PackedLibraries
{
    public static void Register() => AssemblyLoadContext.Default.ResolvingUnmanagedDll += Load;

    private static nint Load(Assembly assembly, string name)
    {
        var (system, file) =
            OperatingSystem.IsWindows() ? ("win", $"{name}.dll")
            : OperatingSystem.IsMacOS() ? ("osx", $"lib{name}.dylib")
            : ("linux", $"lib{name}.so");
        string processor = RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant();
        string? path = new[] { $"{system}-{processor}", system }
            .Select(runtime => Path.Combine(AppContext.BaseDirectory, "runtimes", runtime, "native", file))
            .FirstOrDefault(File.Exists);
        return path is null ? 0 : NativeLibrary.Load(path);
    }
}
