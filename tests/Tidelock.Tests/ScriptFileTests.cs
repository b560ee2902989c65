using System.Text;

namespace Tidelock.Tests;

/// <summary>Scripts as editors save them, through every route that loads one.</summary>
public class ScriptFileTests : EnvTest
{
    const string Body = "result = '中' .. debug.getinfo(1, 'l').currentline";

    static readonly Dictionary<string, (string Source, string Result)> Forms = new()
    {
        ["plain"] = (Body, "中1"),
        ["BOM"] = ("\uFEFF" + Body, "中1"),
        ["#!"] = ("#!/usr/bin/env lua\n" + Body, "中2"),
        ["CRLF"] = ("-- one\r\n-- two\r\n" + Body + "\r\n", "中3"),
        ["BOM, #! and CRLF"] = ("\uFEFF#!/usr/bin/env lua\r\n" + Body, "中2"),
        ["empty"] = ("", null),
        ["BOM alone"] = ("\uFEFF", null),
        ["#! alone"] = ("#!/usr/bin/env lua", null),
    };

    readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("tidelock 脚本 é ");

    public enum Route { DoString, LoadString, Loader, PackagePath, DoFile }

    public static TheoryData<Route, string> RoutesAndForms => OnEveryRoute(Forms.Keys);

    public static TheoryData<Route, string> RoutesAndWideEncodings => OnEveryRoute(["utf-16LE", "utf-16BE"]);

    public override void Dispose()
    {
        base.Dispose();
        folder.Delete(recursive: true);
    }

    [Theory, MemberData(nameof(RoutesAndForms))]
    public void LoadsWithItsLineNumbers(Route route, string form)
    {
        Run(route, Encoding.UTF8.GetBytes(Forms[form].Source));
        Assert.Equal(Forms[form].Result, Env.Global.Get<string>("result"));
    }

    [Fact]
    public void TextLoadsAsItsBytesDo() => Assert.All(Forms.Values, form =>
    {
        Env.DoString("result = nil");
        Env.DoString(form.Source);
        Assert.Equal(form.Result, Env.Global.Get<string>("result"));
    });

    [Theory, MemberData(nameof(RoutesAndWideEncodings))]
    public void Utf16IsRefusedByName(Route route, string name)
    {
        var encoding = Encoding.GetEncoding(name);
        Fails(() => Run(route, [.. encoding.GetPreamble(), .. encoding.GetBytes(Body)]), "UTF-16");
    }

    [Fact]
    public void BytesThatAreNotUtf8StayAsTheyAre()
    {
        Run(Route.PackagePath, [.. "result = '"u8, 0xD6, 0xD0, .. "'"u8]);
        Assert.Equal([0xD6, 0xD0], Env.Global.Get<byte[]>("result"));
    }

    [Theory]
    [InlineData("?.lua", "界面/菜单.lua")]
    [InlineData("?.lua.txt", "界面/菜单.lua.txt")]
    [InlineData("?.lua", "界面/菜单.lua.txt")]
    public void AModuleIsFoundAndNamedByItsPath(string pattern, string file)
    {
        Save(file, "\nerror('boom')"u8.ToArray());
        Env.Global.SetInPath("package.path", Path.Combine(folder.FullName, pattern));
        Fails("require '界面.菜单'", Path.GetFileName(file) + ":2: boom");
    }

    static TheoryData<Route, string> OnEveryRoute(IEnumerable<string> cases)
    {
        var data = new TheoryData<Route, string>();
        foreach (Route route in Enum.GetValues<Route>())
            foreach (string name in cases) data.Add(route, name);
        return data;
    }

    void Run(Route route, byte[] source)
    {
        switch (route)
        {
            case Route.DoString:
                Env.DoString(source, "@script.lua");
                break;
            case Route.LoadString:
                Env.LoadString<Action>(source, "@script.lua")();
                break;
            case Route.Loader:
                Env.AddLoader((ref string name) => source);
                Env.DoString("require 'script'");
                break;
            case Route.PackagePath:
                Save("script.lua", source);
                Env.Global.SetInPath("package.path", Path.Combine(folder.FullName, "?.lua"));
                Env.DoString("require 'script'");
                break;
            case Route.DoFile:
                Env.Global.Get<Action<string>>("dofile")(Save("script.lua", source));
                break;
        }
    }

    string Save(string file, byte[] source)
    {
        string path = Path.Combine(folder.FullName, file);
        Directory.CreateDirectory(Path.GetDirectoryName(path));
        File.WriteAllBytes(path, source);
        return path;
    }
}
