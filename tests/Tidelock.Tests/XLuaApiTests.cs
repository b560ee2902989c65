using System.Security.Cryptography;

namespace Tidelock.Tests;

/// <summary>What C# written for xLua relies on.</summary>
public class XLuaApiTests : EnvTest
{
    [Fact]
    public void NoResultsAreNullAndNilIsOneResult()
    {
        Assert.Null(Env.LoadString("local x").Call());
        Assert.Equal([null], Env.DoString("return nil"));
        Assert.Equal([null], Env.LoadString("return nil").Call());
    }

    [Fact]
    public void ARawObjectIsUnwrappedOnlyAsObject()
    {
        var raw = new Cast.Int16(7);
        Env.Global.Set("raw", raw);
        Assert.Equal((short)7, Env.Global.Get<object>("raw"));
        Assert.Equal((short)7, Env.DoString("return raw")[0]);
        Assert.Same(raw, Env.Global.Get<RawObject>("raw"));
    }

    [Fact]
    public void AnAliasedTypeShowsThePublicOnesMembers()
    {
        IComparer<int> hidden = Comparer<int>.Create((a, b) => b - a);
        Env.Alias(typeof(Comparer<int>), hidden.GetType().FullName);
        Env.Global.Set("hidden", hidden);
        Assert.Equal(2, Eval<int>("hidden:Compare(1, 3)"));
    }

    [Fact]
    public void APathThroughWhatIsNoTableIsAbsent()
    {
        Env.DoString("config = { audio = false, level = 3, name = 'x' }");
        Assert.Null(Env.Global["config.audio.volume"]);
        Assert.Null(Env.Global["config.level.name"]);
        Assert.Null(Env.Global["config.name.len"]);
        Fails(() => Env.Global.SetInPath("config.level.name", 1), "config.level.name");
    }

    [Fact]
    public void ForEachNamesTheKeyOfAValueThatDoesNotConvert() =>
        Fails(() => Eval<LuaTable>("{ speed = 'fast' }").ForEach((string _, int _) => { }), "key 'speed'");

    [Fact]
    public void UtilPrintsTheFunctionsThatAreHeld()
    {
        var lines = new List<string>();
        using var env = new LuaEnv(new LuaOptions { Print = lines.Add });
        object[] held = env.DoString("return function() end,\nfunction() end", "@door.lua");
        ((LuaFunction)held[0]).Dispose();
        env.DoString("require('xlua.util').print_func_ref_by_csharp()");
        Assert.Equal(["door.lua:2"], lines);
        GC.KeepAlive(held);
    }

    [Theory]
    [InlineData(1024)]
    [InlineData(2048)]
    public void SignatureLoaderRunsOnlyWhatWasSigned(int bits)
    {
        using var rsa = new RSACryptoServiceProvider(bits);
        byte[] source = "return 5"u8.ToArray();
        byte[] signature = rsa.SignData(source, HashAlgorithmName.SHA1, RSASignaturePadding.Pkcs1);
        var files = new Dictionary<string, byte[]>
        {
            ["signed"] = [.. signature, .. source],
            ["altered"] = [.. signature, .. "return 6"u8],
            ["bare"] = source,
        };
        string key = Convert.ToBase64String(rsa.ExportCspBlob(includePrivateParameters: false));
        Env.AddLoader(new SignatureLoader(key, (ref string name) => files.GetValueOrDefault(name)));

        Assert.Equal(5, Eval<int>("require 'signed'"));
        Fails("require 'altered'", "'altered' has an invalid signature");
        Fails("require 'bare'", "'bare' is too short");
        Fails("require 'absent'", "module 'absent' not found");
    }
}
