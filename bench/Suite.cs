using Features;

namespace Tidelock.Bench;

/// <summary>Measures one binding, on the cases with a wanted prefix, or on all if none is given.</summary>
internal sealed class Suite(Func<Binding> open, string[] wanted)
{
    public Measurement[] Common()
    {
        Binding binding = open();
        binding.Load("cases.lua");
        return Take(binding, binding.FromLua("cases", "run").Concat(binding.ToLua()));
    }

    public Measurement[] Wider()
    {
        Measurement[] firstUse = FirstUse();
        Binding binding = open();
        binding.Load("Features/features.lua");
        return [.. Take(binding, binding.Features()), .. FeatureCases.Scenes.SelectMany(Frames), .. firstUse];
    }

    private bool IsWanted(string name) => wanted.Length == 0 || wanted.Any(name.StartsWith);

    // For what is measured together, of which a longer prefix may want a part.
    private bool Touches(string group) => IsWanted(group) || wanted.Any(prefix => prefix.StartsWith(group));

    private Measurement[] Take(Binding binding, IEnumerable<Case> cases) => Measurement.TakeAll(
        [.. cases.Where(each => IsWanted(each.Name) && !binding.Unsupported.Any(each.Name.StartsWith))]);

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
