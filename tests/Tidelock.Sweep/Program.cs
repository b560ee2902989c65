using System;
using System.Linq;
using System.Reflection;

namespace Tidelock.Sweep
{
    /// <summary>Binds every public member of the runtime's libraries, and calls none.</summary>
    static class Program
    {
        static int Main(string[] args)
        {
            if (args.Any(argument => argument is not ("--all" or "--list")))
            {
                Console.Error.WriteLine("Usage: Tidelock.Sweep [--all] [--list]");
                Console.Error.WriteLine("  --all   Every library of the runtime, and not only the core ones");
                Console.Error.WriteLine("  --list  Name each member that is refused");
                return 1;
            }

            var tally = new Tally(listsRefusals: args.Contains("--list"));
            using var binder = new Binder(tally);
            foreach (Assembly library in args.Contains("--all") ? Libraries.All() : Libraries.Core())
            {
                // Named first, so that a crash of the process shows where it happened.
                Console.WriteLine(library.GetName().Name);
                foreach (Type type in Assemblies.TypesIn(library).Where(type => type.IsVisible))
                    binder.Bind(type);
            }
            tally.Print();
            return tally.Passes ? 0 : 1;
        }
    }
}
