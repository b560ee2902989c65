using System.Reflection;
using System.Runtime.Loader;
using Mono.Cecil;
using Mono.Cecil.Cil;
using MethodAttributes = Mono.Cecil.MethodAttributes;
using TypeAttributes = Mono.Cecil.TypeAttributes;

namespace Tidelock.Weaver.Tests;

public sealed class WeaverTests : IDisposable
{
    readonly DefaultAssemblyResolver resolver = new();
    readonly ModuleDefinition module;

    public WeaverTests()
    {
        resolver.AddSearchDirectory(AppContext.BaseDirectory);
        module = AssemblyImage.Load(typeof(WeaverTests).Assembly.Location).Read(resolver);
    }

    public void Dispose()
    {
        module.Dispose();
        resolver.Dispose();
    }

    [Fact]
    public async Task LinesStayAsTheyWere()
    {
        Type woven = WeaveAndLoad(typeof(Traced).FullName).GetType(typeof(Traced).FullName);
        Assert.InRange(Traced.Here(), 1, 100);
        Assert.Equal(Traced.Here(), woven.GetMethod("Here").Invoke(null, null));
        Assert.Equal(await Traced.Later(), await (Task<int>)woven.GetMethod("Later").Invoke(null, null));
        Assert.Equal(new Traced(false).Line,
            woven.GetField("Line").GetValue(Activator.CreateInstance(woven, args: false)));
    }

    [Theory]
    [InlineData("Here")]
    [InlineData(".ctor")]
    public void LocalsAndStatementsKeepTheirInstructions(string name)
    {
        MethodDefinition Find(ModuleDefinition from) =>
            from.GetType(typeof(Traced).FullName).Methods.Single(each => each.Name == name);
        string before = Symbols(Find(module));

        Assert.Empty(Weaver(module, typeof(Traced).FullName).Weave());
        MethodDefinition woven = Find(AssemblyImage.Write(module).Read(resolver));

        Assert.Equal(before, Symbols(woven));
        Assert.Equal(0, woven.DebugInformation.Scope.Start.Offset);
        Assert.Equal(0, woven.DebugInformation.SequencePoints[0].Offset);
    }

    [Fact]
    public void WeavingAgainChangesNothing()
    {
        Assert.Empty(Weaver(module, typeof(Traced).FullName).Weave());
        AssemblyImage once = AssemblyImage.Write(module);

        using ModuleDefinition reread = once.Read(resolver);
        ModuleWeaver again = Weaver(reread, typeof(Traced).FullName);
        Assert.False(again.HasWork);
        Assert.Empty(again.Weave());
        Assert.Empty(again.Verify());
        Assert.Equal(module.Types.Count, reread.Types.Count);
    }

    [Fact]
    public void AMissedMethodIsAnError()
    {
        Assert.Empty(Weaver(module, typeof(Traced).FullName).Weave());
        WeaveError error = Assert.Single(Weaver(module, typeof(Modern).FullName).Verify());
        Assert.Matches(@"Samples\.cs\(\d+\): error TLW004: '.*Modern.Run\(\)' is marked", error.ToString());
    }

    [Theory]
    [InlineData("Unsupported.Pointer(Int32*)': parameter 'address' is a pointer")]
    [InlineData("parameter 'cursor' is a ref struct")]
    [InlineData("parameter 'span' is a reference to a Span")]
    [InlineData("GivesSpan()': it returns a Span")]
    [InlineData("T may be a ref struct")]
    [InlineData("it takes __arglist")]
    [InlineData("only native code may call it")]
    [InlineData("GivesRef()': it returns a reference")]
    [InlineData("Cursor.Next()': its type is a ref struct")]
    public void WhatLuaCannotReplaceIsAnError(string reason)
    {
        var errors = Weaver(module, typeof(Unsupported).FullName, typeof(Cursor).FullName).Weave();
        Assert.Equal(9, errors.Count);
        Assert.Single(errors, error => error.Code == WeaveCode.Unsupported && error.Message.Contains(reason));
    }

    [Fact]
    public void RecordsInitAndReadOnlyReferencesPassThroughPatches()
    {
        string[] names = [typeof(Money).FullName, typeof(Account).FullName, typeof(Savings).FullName];
        Assembly woven = WeaveAndLoad(names);
        using var env = new LuaEnv();
        LuaFunction patch = env.LoadString("""
            local type, name = ...
            tidelock.hotfix(type, name, function(original, ...)
              calls = (calls or 0) + 1
              return original(...)
            end)
            """);
        foreach (string name in new[] { "set_Currency", "set_Amount", ".ctor", "Count", "Of" })
            patch.Call(woven.GetType(names[0]), name);
        patch.Call(woven.GetType(names[2]), "Copy");

        Assert.Equal(
            Modern.Run(), woven.GetType(typeof(Modern).FullName).GetMethod("Run").Invoke(null, null));
        Assert.Equal(7, env.Global.Get<int>("calls"));
    }

    [Fact]
    public void ShortBranchesAtTheirLimitStillReach()
    {
        var type = new TypeDefinition("", "Branches", TypeAttributes.Public, module.TypeSystem.Object);
        module.Types.Add(type);
        var distances = Enumerable.Range(100, 28).ToList();
        foreach (int distance in distances)
        {
            type.Methods.Add(Branching("Run" + distance, distance));
            type.Methods.Add(Branching(".ctor", distance));
        }

        Type woven = WeaveAndLoad("Branches").GetType("Branches");
        using var env = new LuaEnv();
        env.LoadString("calls = 0 xlua.hotfix(..., '.ctor', function() calls = calls + 1 end)").Call(woven);
        foreach (MethodBase method in woven.GetConstructors()
            .Concat<MethodBase>(distances.Select(x => woven.GetMethod("Run" + x))))
        {
            foreach (bool jumps in new[] { true, false })
            {
                object[] arguments = method.GetParameters().Select(_ => (object)jumps).ToArray();
                _ = method is ConstructorInfo make ? make.Invoke(arguments) : method.Invoke(null, arguments);
            }
        }
        Assert.Equal(2 * distances.Count, env.Global.Get<int>("calls"));
    }

    [Fact]
    public void ItImportsNothingOfTheRuntimeThatRunsIt()
    {
        Assert.Empty(Weaver(module, typeof(Traced).FullName, typeof(Savings).FullName).Weave());
        Assert.DoesNotContain(module.AssemblyReferences, each => each.Name == "System.Private.CoreLib");
    }

    static ModuleWeaver Weaver(ModuleDefinition of, params string[] types) =>
        new(of, types.ToDictionary(x => x, _ => 0));

    static string Symbols(MethodDefinition method)
    {
        // A constructor's returns become branches, and a branch may change its size.
        string At(int offset) =>
            method.Body.Instructions.Single(each => each.Offset == offset).OpCode is var code
            && code.FlowControl is FlowControl.Return or FlowControl.Branch ? "leaves" : code.Name;
        var statements = method.DebugInformation.SequencePoints.Where(point => !point.IsHidden)
            .Select(point => $"{point.StartLine} {At(point.Offset)}");
        var scopes = method.DebugInformation.GetScopes().Select((scope, i) =>
            (i == 0 ? "" : At(scope.Start.Offset))
            + string.Concat(scope.Variables.Select(x => x.Name).Concat(scope.Constants.Select(x => x.Name))));
        return string.Join("\n", statements.Concat(scopes));
    }

    // It jumps over an early return and `distance` bytes in all. Constructors differ in their number of
    // parameters.
    MethodDefinition Branching(string name, int distance)
    {
        bool isConstructor = name == ".ctor";
        var method = new MethodDefinition(name, MethodAttributes.Public | (isConstructor
            ? MethodAttributes.SpecialName | MethodAttributes.RTSpecialName
            : MethodAttributes.Static), module.TypeSystem.Void);
        for (int i = 0; i <= (isConstructor ? distance - 100 : 0); i++)
            method.Parameters.Add(new(module.TypeSystem.Boolean));

        ILProcessor il = method.Body.GetILProcessor();
        Instruction end = il.Create(OpCodes.Ret);
        il.Emit(isConstructor ? OpCodes.Ldarg_1 : OpCodes.Ldarg_0);
        il.Emit(OpCodes.Brtrue_S, end);
        for (int i = 1; i < distance; i++) il.Emit(OpCodes.Nop);
        il.Emit(OpCodes.Ret);
        il.Append(end);
        return method;
    }

    Assembly WeaveAndLoad(params string[] types)
    {
        Assert.Empty(Weaver(module, types).Weave());
        AssemblyImage image = AssemblyImage.Write(module);
        return new AssemblyLoadContext(null)
            .LoadFromStream(new MemoryStream(image.Code), new MemoryStream(image.Symbols));
    }
}
