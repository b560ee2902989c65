using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Xml.Linq;
using StandIn;
using Tidelock;
using Unity.CompilationPipeline.Common.ILPostProcessing;
using UnityEngine;

/// <summary>Does what the Editor would with a project that has imported the sample, and prints what it sees.</summary>
internal static class Program
{
    private static void Main(string[] arguments)
    {
        foreach (string name in new[] { "Game", "Listed", "Computed" }) Weave(name, arguments[0]);
        Play();
    }

    private static void Weave(string name, string standard)
    {
        string path = $"bin/{name}.dll", symbols = $"bin/{name}.pdb";
        ILPostProcessResult result = new Tidelock.Weaver.HotfixPostProcessor().GetInstance().Process(new Compiled
        {
            InMemoryAssembly = new InMemoryAssembly(File.ReadAllBytes(path), File.ReadAllBytes(symbols)),
            References = Directory.GetFiles("bin", "*.dll").Append(standard).ToArray(),
        });
        result.Diagnostics.ForEach(each => Console.WriteLine(each.MessageData));
        if (result.InMemoryAssembly == null) return;
        File.WriteAllBytes(path, result.InMemoryAssembly.PeData);
        File.WriteAllBytes(symbols, result.InMemoryAssembly.PdbData);
    }

    private static void Play()
    {
        // So that the sample needs nothing that a player would lack.
        LuaCode.Mode = CodeMode.Strict;
        Assembly game = Assembly.LoadFrom("bin/Game.dll");
        Assembly.LoadFrom("bin/Listed.dll");
        Player.Load(typeof(LuaRuntime).Assembly, typeof(Tidelock.Editor.LinkerRoots).Assembly);
        Player.Play();
        var cube = new GameObject("Cube");
        typeof(GameObject).GetMethod("AddComponent").MakeGenericMethod(game.GetType("Samples.SpinnerDemo")).Invoke(cube, null);
        Player.RunFrames(16);
        LuaRuntime.Current.Env.DoString(@"
            for _, each in ipairs { { 'Listed.Shop', 'Price' }, { 'Listed.Shop+Cart', 'Total' }, { 'Listed.Unlisted', 'Count' } } do
              print(each[1], (pcall(xlua.hotfix, each[1], each[2], print)))
            end");
        Player.Console.ForEach(line => Console.WriteLine(line.Split('\n')[0]));
        Console.WriteLine($"turned {cube.transform.Yaw}");
        Player.Stop(newestFirst: true);

        var roots = XElement.Load(new Tidelock.Editor.LinkerRoots().GenerateAdditionalLinkXmlFile(null, null));
        foreach (string name in new[] { "Tidelock", "Samples.SpinnerDemo", "UnityEngine.Transform", "Tidelock.LuaBehaviour", "StandIn.Player" })
            Console.WriteLine($"keeps {name}: {roots.Descendants().Any(each => (string)each.Attribute("fullname") == name)}");
    }

    private sealed class Compiled : ICompiledAssembly
    {
        public InMemoryAssembly InMemoryAssembly { get; set; }
        public string[] References { get; set; }
    }
}
