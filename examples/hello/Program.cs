using Game;
using Tidelock;

using var env = new LuaEnv();

// Lua calls C#: the script makes a Hero and listens to its event.
string script = Path.Combine(AppContext.BaseDirectory, "arena.lua");
env.DoString(File.ReadAllBytes(script), "@arena.lua");

// C# calls Lua: a Lua function becomes an ordinary delegate.
var hero = env.Global.Get<Hero>("Player");
var attack = env.Global.Get<Func<Hero, int, int>>("Attack");
for (int round = 1; round <= 2; round++)
    Console.WriteLine($"[C#]  round {round} leaves {hero.Name} with {attack(hero, round)} health");

// A wrong argument is an error that says why, and the environment stays usable.
try
{
    env.DoString("Player:Hurt('a lot')", "=mistake");
}
catch (LuaException error)
{
    Console.WriteLine($"[C#]  caught: {error.Message.Split('\n')[0]}");
}
env.DoString("print('[Lua] ' .. Player.Name .. ' fights on')");
