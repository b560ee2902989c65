using Tidelock;

namespace Moonguard;

/// <summary>Installs sets from a static host, where `latest` holds N and `N.patch` is the set.</summary>
public sealed class PatchFeed(string url, string folder, string publicKey) : IDisposable
{
    private readonly HttpClient http = new() { BaseAddress = new Uri(url.TrimEnd('/') + "/") };

    public PatchStore Store { get; } = new(folder, "moonguard", "1.0", publicKey);

    /// <summary>Whether there was a newer set, which is now installed.</summary>
    public async Task<bool> FetchAsync()
    {
        long latest = long.Parse(await http.GetStringAsync("latest"));
        if (latest < Store.MinimumVersion) return false;
        await using Stream set = await http.GetStreamAsync($"{latest}.patch");
        await Task.Run(() => Store.Install(set));
        return true;
    }

    public void Dispose()
    {
        http.Dispose();
        Store.Dispose();
    }
}
