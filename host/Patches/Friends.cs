using System.Runtime.CompilerServices;

// The tool writes sets with the code that reads them, and the tests inject faults through PatchDisk.
[assembly: InternalsVisibleTo("Tidelock.Tool")]
[assembly: InternalsVisibleTo("Tidelock.Cli.Tests")]
