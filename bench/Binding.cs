namespace Tidelock.Bench;

/// <summary>One environment of a Lua binding under test.</summary>
internal abstract class Binding : IDisposable
{
    /// <summary>Prefixes of the cases that this binding has no way to do.</summary>
    public virtual string[] Unsupported => [];

    protected abstract Spelling Spelling { get; }

    public static string ReadScript(string path) =>
        File.ReadAllText(Path.Combine(AppContext.BaseDirectory, path));

    public void Load(string path) => Evaluate(Spelling.Apply(ReadScript(path)));

    /// <summary>Runs a chunk that returns a function.</summary>
    public abstract Func<int, double> Function(string chunk);

    /// <summary>What a game calls once a frame.</summary>
    public virtual void Tick()
    {
    }

    /// <summary>The cases in which C# calls cases.lua. Their names start with <c>to_lua.</c></summary>
    public abstract IEnumerable<Case> ToLua();

    /// <summary>The wider set's cases, apart from first use and frames.</summary>
    public abstract IEnumerable<Case> Features();

    public virtual (double Mean, double Slow) TimeFrames(string scene)
    {
        Load("Features/frames.lua");
        return global::Features.FeatureCases.TimeFrames(Function($"return frames.{scene}()"), Tick);
    }

    /// <summary>The cases in one of the scripts' lists, in which Lua calls C#.</summary>
    public IEnumerable<Case> FromLua(string list, string function)
    {
        for (int i = 1; Evaluate($"return ({list}[{i}] or {{}}).name") is string name; i++)
        {
            string chunk = $"return {list}[{i}].{function}";
            var run = new Lazy<Func<int, double>>(() => Function(chunk));
            yield return new(name, n => run.Value(n));
        }
    }

    public abstract void Dispose();

    /// <summary>Runs a chunk, and gives its first result if it has one.</summary>
    protected abstract object? Evaluate(string chunk);
}
