using System.Runtime.CompilerServices;

// It binds members without calling them, which nothing public does.
[assembly: InternalsVisibleTo("Tidelock.Sweep")]
