using System.Text;

namespace Tidelock.Tests;

public class LoaderTests : EnvTest
{
    [Fact]
    public void LoadersAreAskedInOrderUntilOneAnswers()
    {
        var asked = new List<string>();
        Env.AddLoader((ref string name) => { asked.Add("first " + name); name = "spoiled"; return null; });
        Env.AddLoader((ref string name) => { asked.Add("second " + name); return Source("return 2"); });
        Env.AddLoader((ref string name) => { asked.Add("third " + name); return Source("return 3"); });

        Assert.Equal(4, Eval<int>("require('ui.menu') + require('ui.menu')"));
        Assert.Equal(["first ui.menu", "second ui.menu"], asked);
    }

    [Fact]
    public void PreloadComesBeforeLoaders()
    {
        Env.AddLoader((ref string name) => Source("return 'loader'"));
        Env.DoString("package.preload.menu = function() return 'preload' end");
        Assert.Equal("preload", Eval<string>("require('menu')"));
    }

    [Fact]
    public void TheRewrittenPathNamesTheChunk()
    {
        Env.AddLoader((ref string name) =>
        {
            name = $"scripts/{name}.lua";
            return Source("\nerror('boom')");
        });
        Fails("require 'menu'", "scripts/menu.lua:2: boom");
    }

    [Fact]
    public void ALoaderMayRunLua()
    {
        Env.AddLoader((ref string name) => Source($"return {Eval<int>("6 * 7")}"));
        Assert.Equal(42, Eval<int>("require('answer')"));
    }

    [Fact]
    public void ALoadersExceptionIsKept()
    {
        var thrown = new IOException("disk on fire");
        Env.AddLoader((ref string name) => throw thrown);
        Assert.Same(thrown, Fails("require 'menu'", "disk on fire").InnerException);
    }

    [Fact]
    public void AMissingModuleIsNamed()
    {
        Env.AddLoader((ref string name) => null);
        Fails("require 'ui.menu'", "module 'ui.menu' not found");
    }

    [Fact]
    public void BytecodeLoads()
    {
        byte[] bytecode = Eval<byte[]>("string.dump(function() return 5 end)");
        Env.AddLoader((ref string name) => bytecode);
        Assert.Equal(5, Eval<int>("require('compiled')"));
    }

    static byte[] Source(string code) => Encoding.UTF8.GetBytes(code);
}
