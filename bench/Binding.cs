namespace Tidelock.Bench;

/// <summary>A Lua binding under test, with the workload loaded.</summary>
internal abstract class Binding
{
    /// <summary>The cases of cases.lua, in which Lua calls C#.</summary>
    public abstract IEnumerable<Case> FromLua();

    /// <summary>The cases in which C# calls Lua. Their names start with <c>to_lua.</c></summary>
    public abstract IEnumerable<Case> ToLua();

    /// <summary>The cases of the folder Features that this binding can run.</summary>
    public abstract IEnumerable<Case> Features();

    /// <summary>Timings of whole frames, which are no repeated operation.</summary>
    public virtual IEnumerable<Measurement> Frames(Func<string, bool> isWanted) => [];

    /// <summary>Prefixes of the cases that this binding has no way to do.</summary>
    public virtual string[] Unsupported => [];

    protected static string ReadScript(string path) =>
        File.ReadAllText(Path.Combine(AppContext.BaseDirectory, path));
}
