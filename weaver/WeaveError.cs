using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Tidelock.Weaver
{
    /// <summary>The numbers of the weaver's errors, which the build shows after "TLW".</summary>
    public enum WeaveCode
    {
        /// <summary>The assembly, its symbols or a reference cannot be read or written.</summary>
        Unreadable = 1,

        /// <summary>Lua cannot replace a marked method.</summary>
        Unsupported = 2,

        /// <summary>A static list cannot be evaluated, or names what is not woven.</summary>
        BadList = 3,

        /// <summary>A marked method of the finished assembly does not check its slot.</summary>
        Missed = 4,
    }

    /// <summary>A reason to fail the build. Immutable.</summary>
    public sealed class WeaveError
    {
        public WeaveError(WeaveCode code, string message, MethodDefinition? method = null)
        {
            Code = code;
            Message = message;
            SequencePoint? place = method is { HasBody: true }
                ? method.DebugInformation.SequencePoints.FirstOrDefault(point => !point.IsHidden)
                : null;
            File = place?.Document.Url;
            Line = place?.StartLine ?? 0;
        }

        public WeaveCode Code { get; }

        public string Message { get; }

        /// <summary>The source file, if the symbols tell.</summary>
        public string? File { get; }

        public int Line { get; }

        /// <summary>In the form that MSBuild and editors recognise.</summary>
        public override string ToString() =>
            $"{(File == null ? "Tidelock" : $"{File}({Line})")}: error TLW{(int)Code:000}: {Message}";
    }
}
