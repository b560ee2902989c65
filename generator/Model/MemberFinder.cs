namespace Tidelock.Generator;

/// <summary>Lists a type's members, and says which get a thunk.</summary>
internal sealed class MemberFinder(Usability usability)
{
    private readonly ITypeSymbol nothing = usability.Compilation.GetSpecialType(SpecialType.System_Void);
    private readonly ITypeSymbol index = usability.Compilation.GetSpecialType(SpecialType.System_Int32);

    /// <summary>
    /// Whether the host needs no thunk for it, which is no loss and so is not listed as skipped.
    /// </summary>
    public static bool IsServedWithout(Signature member) => member.Symbol switch
    {
        // The host reads a constant once, by reflection.
        IFieldSymbol { IsConst: true } => true,
        IFieldSymbol { IsStatic: true, IsReadOnly: true, Type.IsReferenceType: true } => true,

        // The core reads a plain struct's fields itself.
        IFieldSymbol field => !field.IsStatic && Layout.KindOf(field.ContainingType) == Kind.Plain
                && Layout.KindOf(field.Type) is not (Kind.Nullable or Kind.Pointer),

        // A number is never an object to Lua.
        IMethodSymbol method when !member.IsStatic && Layout.KindOf(method.ContainingType) < Kind.Plain =>
            true,
        IMethodSymbol { ContainingType.TypeKind: TypeKind.Delegate } method =>
            method.MethodKind != MethodKind.DelegateInvoke,

        // An override shares the thunk of its first declaration, if the frames are alike.
        IMethodSymbol { OverriddenMethod: not null, ContainingType.IsValueType: false } method =>
            !member.Parameters.Any(each => each.IsOptional)
                && new Signature(method.FirstDeclaration()).Key == member.Key,
        _ => false,
    };

    public IEnumerable<Signature> Of(ITypeSymbol type, bool withPrivate)
    {
        if (type is IArrayTypeSymbol { Rank: 1 } array)
        {
            yield return new Signature(array, array, "get_Item", array.ElementType, new Parameter(index));
            yield return new Signature(
                array, array, "set_Item", nothing, new Parameter(index), new Parameter(array.ElementType));
        }
        foreach (ISymbol member in type.GetMembers())
        {
            if (member.DeclaredAccessibility != Accessibility.Public && !withPrivate) continue;
            if (member is IMethodSymbol method
                && !(method.MethodKind == MethodKind.Constructor && type.IsAbstract))
                yield return new Signature(method);
            if (member is not IFieldSymbol field) continue;
            yield return new Signature(field, type, field.Name, field.Type);
            if (field.IsReadOnly || field.IsConst) continue;
            yield return new Signature(field, type, field.Name, nothing, new Parameter(field.Type));
            if (field.IsStatic && Layout.KindOf(field.Type) is Kind.Bool or Kind.Integer or Kind.Real)
                yield return new Signature(field, type, field.Name, nothing) { IsAddress = true };
        }
    }

    /// <summary>Why C# cannot call it as Lua would, or null.</summary>
    public string? ProblemOf(Signature member)
    {
        ISymbol symbol = member.Symbol;
        if (Usability.IsRemoved(symbol)
            || (symbol is IMethodSymbol { AssociatedSymbol: { } owner } && Usability.IsRemoved(owner)))
            return "it is obsolete as an error";
        if (member.Problem(usability) is string problem) return problem;
        if (member.Result.IsWritableSpan) return "Lua cannot hold the span that it returns";
        if (symbol is not IMethodSymbol method) return null;
        if (method.IsStatic && (method.IsAbstract || method.IsVirtual))
            return "it is a static abstract or virtual member";
        if (method.IsInitOnly) return "it is an init accessor";
        if (method.FirstDeclaration().Attribute("System.Diagnostics.ConditionalAttribute") != null)
            return "it is conditional, so the compiler may drop a call";
        bool isOperator = method.MethodKind is MethodKind.UserDefinedOperator or MethodKind.Conversion;
        return isOperator && Operators.FormatOf(method.Name) == null
            ? "C# has no plain way to call this operator"
            : null;
    }
}
