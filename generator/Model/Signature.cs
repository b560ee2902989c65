using Tidelock.Generated;

namespace Tidelock.Generator;

/// <summary>A parameter, with the flags that the host gives it.</summary>
internal sealed class Parameter(ITypeSymbol type, IParameterSymbol? symbol = null)
{
    public Layout Layout { get; } = new(type);

    public IParameterSymbol? Symbol => symbol;

    public bool IsByRef => RefKind != RefKind.None;

    public bool IsInput => RefKind != RefKind.Out;

    public bool IsOutput => RefKind is RefKind.Out or RefKind.Ref;

    public bool IsOptional => IsInput && symbol is { IsOptional: true, IsParams: false };

    /// <summary>For an argument. `in` also serves `ref readonly`.</summary>
    public string Modifier =>
        RefKind switch { RefKind.None => "", RefKind.Ref => "ref ", RefKind.Out => "out ", _ => "in " };

    /// <summary>For a declaration. Roslyn 3.8 has no name for `ref readonly`.</summary>
    public string DeclaredModifier => RefKind > RefKind.In ? "ref readonly " : Modifier;

    private RefKind RefKind => symbol?.RefKind ?? RefKind.None;
}

/// <summary>Anything that has a frame, as the host's HostMethod is.</summary>
internal sealed class Signature
{
    private const int MaxParameters = 64;

    private readonly ITypeSymbol owner;
    private string? key;

    public Signature(IMethodSymbol method) : this(
        method, method.ContainingType, method.MetadataName,
        method.MethodKind == MethodKind.Constructor ? method.ContainingType : method.ReturnType,
        method.Parameters.Select(each => new Parameter(each.Type, each)).ToArray())
    {
    }

    /// <summary>For a field's accessor, or an array's, whose symbol is the array.</summary>
    public Signature(
        ISymbol symbol, ITypeSymbol owner, string name, ITypeSymbol result, params Parameter[] parameters)
    {
        this.owner = owner;
        Symbol = symbol;
        Name = name;
        Result = new Layout(result);
        Parameters = parameters;
    }

    public ISymbol Symbol { get; }

    public string Name { get; }

    public Layout Result { get; }

    public Parameter[] Parameters { get; }

    public bool IsStatic =>
        Symbol is { IsStatic: true } or IMethodSymbol { MethodKind: MethodKind.Constructor };

    public IEnumerable<ITypeSymbol> TypeArguments =>
        (Symbol as IMethodSymbol)?.TypeArguments.AsEnumerable() ?? [];

    /// <summary>Whether it gives the address of a static field, which the core then uses directly.</summary>
    public bool IsAddress { get; set; }

    public string Key => key ??= IsAddress ? Keys.Of(Keys.AddressOf + Name) : MakeKey();

    /// <summary>Why its values cannot go through a frame, or null.</summary>
    public string? Problem(Usability usability)
    {
        if (TypeArguments.Any(type => type is ITypeParameterSymbol)) return "it is generic";
        if (Symbol is IMethodSymbol { IsVararg: true }) return "it takes __arglist";
        if (Parameters.Length > MaxParameters) return $"it has more than {MaxParameters} parameters";
        if (Parameters.Any(each => each.IsOutput && each.Layout.IsWritableSpan))
            return "it passes a span by reference";
        return Parameters.Select(each => each.Layout.Type).Append(Result.Type).Concat(TypeArguments)
            .Select(usability.OfValue).FirstOrDefault(problem => problem != null);
    }

    private string MakeKey()
    {
        var text = new MemberKey(
            Name, Symbol is IFieldSymbol, IsStatic, !IsStatic && Layout.KindOf(owner) == Kind.Plain);
        foreach (ITypeSymbol argument in TypeArguments) text.AddTypeArgument(argument.AtRunTime());
        text.AddValue(Result.Type.AtRunTime(), Result.IsPlain, false, true, false);
        foreach (Parameter each in Parameters)
            text.AddValue(each.Layout.Type.AtRunTime(), each.Layout.IsPlain, each.IsInput, each.IsOutput,
                each.IsOptional);
        return text.ToString();
    }
}
