using System.Text;

namespace Tidelock.Tool;

/// <summary><c>tidelock run --profile</c>.</summary>
internal static class ProfiledRun
{
    /// <summary>Reports however the script ends: by returning, by an error, or by <c>os.exit</c>.</summary>
    public static void Run(LuaEnv env, string output, Action script)
    {
        // A path that cannot be written is found out before the run, not after it.
        if (!File.Exists(output)) OutputFile.Write(output, []);

        void Report()
        {
            LuaProfile profile = env.StopProfile();
            Console.Error.WriteLine(profile);
            OutputFile.Write(output, Encoding.UTF8.GetBytes(profile.ToSpeedscope()));
        }

        env.LoadString<Action<Action>>(
            "local report, exit = ..., os.exit; function os.exit(...) report() exit(...) end")(Report);
        env.StartProfile();
        try
        {
            script();
        }
        finally
        {
            Report();
        }
    }
}
