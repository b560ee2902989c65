// The checks that measure the whole managed heap. They have a process to themselves, since a test runner
// allocates hundreds of kilobytes there whenever it likes.
using Tidelock.Soak;

if (args.Length != 1 || !int.TryParse(args[0], out int operations))
{
    Console.Error.WriteLine("Usage: Tidelock.Soak OPERATIONS");
    return 1;
}

bool[] results =
[
    Game.ReturnsToItsBaseline("incremental", operations),
    Game.ReturnsToItsBaseline("generational", operations),
    Peaks.ShrinkBy("FullGc", env => env.FullGc()),
    Peaks.ShrinkBy("ticks alone", env =>
    {
        for (int i = 0; i < 2048; i++) env.Tick();
    }),
];

int failed = results.Count(hasPassed => !hasPassed);
Console.WriteLine($"{results.Length - failed} passed, {failed} failed");
return failed == 0 ? 0 : 1;
