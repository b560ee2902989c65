using Features;

namespace Tidelock.Bench;

/// <summary>Measures one binding, on the cases with a wanted prefix, or on all if none is given.</summary>
internal sealed class Suite(Func<Binding> open, string[] wanted)
{
    public Measurement[] Common() =>
        Take("cases.lua", binding => binding.FromLua("cases", "run").Concat(binding.ToLua()));

    public Measurement[] Wider()
    {
        Measurement[] firstUse = FirstUse();
        Measurement[] cases = Take("Features/features.lua", binding => binding.Features());
        return [.. cases, .. FeatureCases.Scenes.SelectMany(Frames), .. firstUse];
    }

    private bool IsWanted(string name) => wanted.Length == 0 || wanted.Any(name.StartsWith);

    // For what is measured together, of which a longer prefix may want a part.
    private bool Touches(string group) => IsWanted(group) || wanted.Any(prefix => prefix.StartsWith(group));

    // Each case has an environment of its own, so that none pays to collect another's inputs.
    private Measurement[] Take(string script, Func<Binding, IEnumerable<Case>> list)
    {
        T InNewEnvironment<T>(Func<Case[], T> work)
        {
            using Binding binding = open();
            binding.Load(script);
            bool IsRun(Case each) => IsWanted(each.Name) && !binding.Unsupported.Any(each.Name.StartsWith);
            return work([.. list(binding).Where(IsRun)]);
        }

        int count = InNewEnvironment(cases =>
        {
            Measurement.WarmUp(cases);
            return cases.Length;
        });
        var indexes = Enumerable.Range(0, count);
        return [.. indexes.Select(i => InNewEnvironment(cases => Measurement.Take(cases[i])))];
    }

    private Measurement[] FirstUse()
    {
        if (!Touches("first_use.")) return [];
        string script = Binding.ReadScript("FirstUse/first_use.lua");
        var times = FirstUseCases.Take(() =>
        {
            Binding binding = open();
            return (binding, binding.Function(script));
        });
        return [.. times.Select(each => new Measurement(each.Name, each.Nanoseconds, null))];
    }

    private Measurement[] Frames(string scene)
    {
        string name = "frame." + scene;
        if (!Touches(name)) return [];
        using Binding binding = open();
        (double mean, double slow) = binding.TimeFrames(scene);
        return [new(name, mean, null), new(name + ".p99", slow, null)];
    }
}
