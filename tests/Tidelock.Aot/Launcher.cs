using System;
using System.Linq;

namespace Tidelock.Aot
{
    /// <summary>Takes a <see cref="CodeMode"/>, and then the arguments of the conformance runner.</summary>
    static class Launcher
    {
        static int Main(string[] args)
        {
            if (args.Length == 0 || !Enum.TryParse(args[0], out CodeMode mode))
            {
                Console.Error.WriteLine("Usage: Tidelock.Aot MODE SUITE_FOLDER [PART_OF_FILE_NAME...]");
                return 1;
            }
            LuaCode.Mode = mode;
            return Conformance.Program.Main(args.Skip(1).ToArray());
        }
    }
}
