using System.CommandLine;
using Moonguard;
using Tidelock;

var scripts = new Option<string>("--scripts")
{
    Description = "The game's own scripts, which are reloaded when saved",
    DefaultValueFactory = _ => Path.Combine(AppContext.BaseDirectory, "lua"),
};
var feed = new Option<string>("--feed") { Description = "The URL of a folder of patch sets" };
var key = new Option<FileInfo>("--key") { Description = "The .pub file for them" }.AcceptExistingOnly();
var data = new Option<string>("--data")
{
    Description = "Where they are installed",
    DefaultValueFactory = _ => Path.Combine(AppContext.BaseDirectory, "installed"),
};

var command = new RootCommand("Guard the planet with its moon") { scripts, feed, key, data };
command.Validators.Add(result =>
{
    if ((result.GetResult(feed) is null) != (result.GetResult(key) is null))
        result.AddError("--feed and --key go together.");
});
command.SetAction(given =>
{
    // A shipped game has its key compiled in.
    using PatchFeed? patches = given.GetValue(key) is { } file
        ? new(given.GetRequiredValue(feed), given.GetRequiredValue(data), File.ReadAllText(file.FullName))
        : null;
    try
    {
        using var game = new MoonguardGame(given.GetRequiredValue(scripts), patches);
        game.Run();
        return 0;
    }
    catch (LuaException error)
    {
        Console.Error.WriteLine($"crashed: {error.Message}");
        return 1;
    }
});
return command.Parse(args).Invoke();
