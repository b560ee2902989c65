using System.Reflection;
using System.Reflection.Emit;

namespace Tidelock.Tests;

/// <summary>
/// The choice of overload depends neither on the order of declaration nor on earlier calls.
/// </summary>
public class OverloadOrderTests : EnvTest
{
    const string Refused = "refused";

    static readonly Type[] ParameterTypes =
    [
        typeof(sbyte), typeof(byte), typeof(short), typeof(int), typeof(uint), typeof(long), typeof(ulong),
        typeof(float), typeof(double), typeof(decimal), typeof(char), typeof(bool), typeof(string),
        typeof(byte[]), typeof(object), typeof(int?), typeof(Team), typeof(Access), typeof(Vec3),
        typeof(Size), typeof(Meters), typeof(Actor), typeof(Unit), typeof(INamed), typeof(int[]),
        typeof(LuaTable), typeof(Action), typeof(Type),
    ];

    // Neighbours differ only in what a cache with too coarse a key would ignore.
    static readonly string[] Arguments =
    [
        "nil", "true", "0", "-1", "127", "128", "255", "256", "40000", "70000", "1 << 31", "1 << 32",
        "-1 << 40", "2.0", "2.5", "-2.0", "300.0", "1e30", "1e300", "'2'", "'300'", "'2.5'", "'x'", "'abc'",
        "'Red'", "'\\xFF'", "F.Team.Red", "F.Access.Read", "F.Vec3()", "F.Size()", "F.Actor()", "F.Unit()",
        "F.Puppy()", "F.Unit", "{}", "{ x = 1 }", "{ width = 1 }", "{ 1, 2 }", "function() end",
    ];

    readonly ModuleBuilder module = AssemblyBuilder
        .DefineDynamicAssembly(new AssemblyName("Overloads"), AssemblyBuilderAccess.Run)
        .DefineDynamicModule("Overloads");

    int typeCount;

    public static TheoryData<int> Seeds => [.. Enumerable.Range(1, 30)];

    [Theory, MemberData(nameof(Seeds))]
    public void AnyOrderGivesTheSameChoices(int seed)
    {
        var random = new Random(seed);
        int arity = 1 + seed % 2;
        Type[][] signatures = [.. Enumerable.Range(0, 7)
            .Select(_ => random.GetItems(ParameterTypes, arity))
            .Append([.. Enumerable.Repeat(typeof(object), arity)])
            .DistinctBy(Describe)];
        // Without the catch-all, coercions and misses get their turn.
        if (seed % 3 == 0)
            signatures = [.. signatures.Where(types => types.Any(type => type != typeof(object)))];
        string[] calls = arity == 1
            ? [.. Arguments]
            : [.. Enumerable.Range(0, 120).Select(_ => string.Join(", ", random.GetItems(Arguments, 2)))
                .Distinct()];

        SortedDictionary<string, string> expected = Choices(Declare(signatures), calls);
        Assert.Contains(expected.Values, choice => choice != Refused);
        for (int round = 0; round < 4; round++)
        {
            random.Shuffle(signatures);
            object target = Declare(signatures);
            for (int pass = 0; pass < 2; pass++)
            {
                random.Shuffle(calls);
                Assert.Equal(expected, Choices(target, calls));
            }
        }
    }

    [Fact]
    public void NumbersChooseTheirOwnTypeInAnyOrder()
    {
        var random = new Random(1);
        Type[][] signatures = [.. ParameterTypes.Select(type => new[] { type })];
        for (int round = 0; round < 10; round++)
        {
            random.Shuffle(signatures);
            Assert.Equal(["Int32", "Int64", "Double"],
                Choices(Declare(signatures), ["1", "1 << 40", "2.5"]).Values);
        }
    }

    static string Describe(Type[] signature) => string.Join(", ", signature.Select(type => type.Name));

    SortedDictionary<string, string> Choices(object target, string[] calls)
    {
        var choices = new SortedDictionary<string, string>(StringComparer.Ordinal);
        foreach (string arguments in calls)
        {
            var call = Env.LoadString<Func<object, string>>($"""
                local target = ...
                local ok, choice = pcall(target.Of, target, {arguments})
                return ok and choice or '{Refused}'
                """);
            choices.Add(arguments, call(target));
        }
        return choices;
    }

    /// <summary>
    /// An object with a method <c>Of</c> per signature, in that order. Each returns its signature.
    /// </summary>
    object Declare(Type[][] signatures)
    {
        TypeBuilder type = module.DefineType("Target" + typeCount++, TypeAttributes.Public);
        foreach (Type[] signature in signatures)
        {
            ILGenerator body = type
                .DefineMethod("Of", MethodAttributes.Public, typeof(string), signature)
                .GetILGenerator();
            body.Emit(OpCodes.Ldstr, Describe(signature));
            body.Emit(OpCodes.Ret);
        }
        return Activator.CreateInstance(type.CreateType());
    }
}
