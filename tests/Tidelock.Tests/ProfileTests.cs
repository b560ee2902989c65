using System.Text.Json;

namespace Tidelock.Tests;

public class ProfileTests : EnvTest
{
    [Fact]
    public void TheProfileIsWellFormedAndLeavesOutTheTimeBetweenCalls()
    {
        var call = Eval<Action>("function() CS.System.Threading.Thread.Sleep(1) end");
        call();
        var inside = new System.Diagnostics.Stopwatch();
        Env.StartProfile();
        Thread.Sleep(300);
        inside.Start();
        for (int i = 0; i < 20; i++) call();
        LuaProfile profile = Env.StopProfile();
        inside.Stop();

        Assert.Contains("20  C# Thread.Sleep", profile.ToString());
        using var json = JsonDocument.Parse(profile.ToSpeedscope());
        int frames = json.RootElement.GetProperty("shared").GetProperty("frames").GetArrayLength();
        Assert.All(json.RootElement.GetProperty("profiles").EnumerateArray(), each =>
        {
            JsonElement samples = each.GetProperty("samples"), weights = each.GetProperty("weights");
            Assert.Equal(samples.GetArrayLength(), weights.GetArrayLength());
            Assert.Equal(each.GetProperty("endValue").GetInt64(), weights.EnumerateArray().Sum(w => w.GetInt64()));
            Assert.All(samples.EnumerateArray().SelectMany(stack => stack.EnumerateArray()), frame => Assert.InRange(frame.GetInt32(), 0, frames - 1));
        });
        long sampled = json.RootElement.GetProperty("profiles")[0].GetProperty("endValue").GetInt64();
        Assert.InRange(sampled, 0, inside.Elapsed.TotalMicroseconds + 290_000);
    }

    [Fact]
    public void DisposeStopsIt()
    {
        Env.StartProfile();
        Env.Dispose();
        Assert.Throws<ObjectDisposedException>(Env.StopProfile);
    }
}
