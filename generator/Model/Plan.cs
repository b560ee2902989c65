namespace Tidelock.Generator;

/// <summary>
/// Grows what was marked into all that it needs. An exported member's signature keeps the types that it
/// mentions, for reflection, but does not export their members in turn: that would reach a whole framework.
/// </summary>
internal sealed class Plan(Usability usability, Manifest manifest, BlackList blackList, Report report)
{
    // A generic type may mention ever larger forms of itself. Past this they are only kept.
    private const int MaxNesting = 4;

    private readonly MemberFinder finder = new(usability);
    private readonly Dictionary<string, ExportedType> types = [];
    private readonly Queue<(ITypeSymbol Type, Need Needs)> pending = [];
    private readonly List<IMethodSymbol> genericMethods = [];
    private readonly Dictionary<string, Location> bridgeMarks = [];

    public Usability Usability => usability;

    /// <summary>Nothing is decided until <see cref="Close"/>, when the black list is whole.</summary>
    public void Require(ITypeSymbol type, Need needs) => pending.Enqueue((type.Bare(), needs | Need.Keep));

    public void RequireBridge(ITypeSymbol type, Location mark)
    {
        bridgeMarks[type.Bare().AtRunTime()] = mark;
        Require(type, Need.Bridge);
    }

    public void RequireGenericMethod(IMethodSymbol method) => genericMethods.Add(method);

    /// <summary>
    /// A value of this type crosses. If it comes from Lua, it may be a function or a table there.
    /// </summary>
    public void Mention(ITypeSymbol type, bool fromLua, Need extra = Need.None)
    {
        switch (Layout.KindOf(type))
        {
            case Kind.Span:
                ITypeSymbol element = ((INamedTypeSymbol)type).TypeArguments[0];
                Mention(usability.Compilation.CreateArrayTypeSymbol(element), fromLua);
                return;
            case Kind.Nullable:
                Mention(((INamedTypeSymbol)type).TypeArguments[0], fromLua, extra);
                if (extra != Need.None) Require(type, extra);
                return;
            case Kind.String:
            case < Kind.Plain when type.TypeKind != TypeKind.Enum:
            case Kind.Open when type.InCode() == "object":
                return;
        }
        if (type.TypeKind is TypeKind.Delegate or TypeKind.Array) extra |= Need.Thunks;
        if (Collections.Entry(type).Count > 0) extra |= Need.Elements | Need.Access;
        if (fromLua && Bridging.TaskResult(type) != null) extra |= Need.Bridge;
        if (fromLua && type.TypeKind is TypeKind.Delegate or TypeKind.Interface
            && Collections.ImplementationOf(type) == null)
            extra |= Need.Bridge;
        Require(type, type.Nesting() <= MaxNesting ? extra : Need.Keep);
    }

    public List<ExportedType> Close(CancellationToken cancellation)
    {
        foreach (IMethodSymbol method in genericMethods)
        {
            if (Find(method.ContainingType) is not { } owner) continue;
            Require(method.ContainingType, Need.Keep);
            AddThunk(owner, new Signature(method));
        }
        while (pending.Count > 0)
        {
            cancellation.ThrowIfCancellationRequested();
            (ITypeSymbol type, Need needs) = pending.Dequeue();
            if (Find(type) is not { } exported) continue;
            Need added = needs & ~exported.Needs & ~manifest.Provided(exported);
            exported.Needs |= added;
            if (added != Need.None) Expand(exported, added);
        }

        List<ExportedType> all = types.Values.Where(each => each.Needs != Need.None || each.Thunks.Count > 0)
            .OrderBy(each => each.RunTimeName, StringComparer.Ordinal).ToList();
        all.ForEach(DropTwins);
        return all;
    }

    private ExportedType? Find(ITypeSymbol type)
    {
        if (usability.OfName(type) != null || blackList.Has(type)
            || type.SpecialType == SpecialType.System_Void) return null;
        var made = new ExportedType(type);
        return types.TryGetValue(made.RunTimeName, out ExportedType? known)
            ? known
            : types[made.RunTimeName] = made;
    }

    private void Expand(ExportedType exported, Need added)
    {
        ITypeSymbol type = exported.Type;
        if (added.HasFlag(Need.Keep)) Keep(exported);
        if (type.IsGenericDefinition() || type.IsRefLikeType)
        {
            if (added.HasFlag(Need.Thunks))
                report.Skip(type, type.IsRefLikeType
                    ? "it is a ref struct"
                    : "it is an open generic type; list its closed forms");
            return;
        }
        if (added.HasFlag(Need.Codec) && CodecRoot(type) is string root) exported.Roots.Add(root);
        if (added.HasFlag(Need.Elements)) AddElements(exported);
        if (added.HasFlag(Need.Bridge)) AddBridge(exported);
        if (added.HasFlag(Need.Thunks)) AddRelatives(exported);
        if ((added & (Need.Thunks | Need.Access | Need.Private)) != 0) AddMembers(exported, added);
    }

    private void Keep(ExportedType exported)
    {
        ITypeSymbol type = exported.Type;
        if (type.BaseType is { } parent) Require(parent, Need.Keep);
        if (type is not INamedTypeSymbol named || type.IsGenericDefinition() || type.IsRefLikeType) return;
        if (named.IsGenericType) Require(named.OriginalDefinition, Need.Keep);
        if (type.TypeKind == TypeKind.Interface) RequireInterfaces(type, Need.Keep);
        foreach (IMethodSymbol method in type.GetMembers("GetAwaiter").OfType<IMethodSymbol>())
        {
            if (method.ReturnType.Nesting() <= MaxNesting) Require(method.ReturnType, Need.Thunks);
        }
        if (Layout.KindOf(type) != Kind.Plain || type.SpecialType == SpecialType.System_Decimal) return;

        exported.Roots.Add($"Plain<{type.InCode()}>");
        foreach (IFieldSymbol field in type.GetMembers().OfType<IFieldSymbol>())
        {
            if (field is { IsStatic: false, DeclaredAccessibility: Accessibility.Public })
                Mention(field.Type, fromLua: true);
        }
    }

    private static string? CodecRoot(ITypeSymbol type) => Layout.KindOf(type) switch
    {
        Kind.Integer => $"Enum<{type.InCode()}>",
        Kind.Boxed => $"Boxed<{type.InCode()}>",
        Kind.Nullable => $"Nullable<{((INamedTypeSymbol)type).TypeArguments[0].InCode()}>",
        _ => null,
    };

    private void AddElements(ExportedType exported)
    {
        IReadOnlyList<ITypeSymbol> entry = Collections.Entry(exported.Type);
        if (entry.Any(type => usability.OfValue(type) != null || type.IsRefLikeType)) return;
        foreach (ITypeSymbol type in entry) Mention(type, fromLua: true, Need.Codec);
        string root = entry.Count == 1 ? "Sequence" : "Map";
        if (entry.Any(type => type.IsValueType))
            exported.Roots.Add($"{root}<{string.Join(", ", entry.Select(Names.InCode))}>");

        // Whatever is only enumerable is seldom used as anything else.
        if (Collections.ImplementationOf(exported.Type) is string name && exported.Type.Name != "IEnumerable"
            && usability.Compilation.GetTypeByMetadataName(name) is { } definition
            && definition.Arity == entry.Count)
            Require(definition.Construct([.. entry]), Need.Access);
    }

    // What Lua reaches through the type: inherited members, explicit implementations and nested types.
    private void AddRelatives(ExportedType exported)
    {
        ITypeSymbol type = exported.Type;
        if (type.TypeKind is TypeKind.Array or TypeKind.Delegate or TypeKind.Enum) return;
        if (type is { IsValueType: false, BaseType: { } parent }) Require(parent, Need.Thunks);
        RequireInterfaces(type, type.TypeKind == TypeKind.Interface ? Need.Thunks : Need.Keep);
        if (Collections.Entry(type).Count > 0) Require(type, Need.Elements);
        foreach (ITypeSymbol argument in ((INamedTypeSymbol)type).AllTypeArguments())
            Mention(argument, fromLua: false, Need.Codec);
        foreach (INamedTypeSymbol nested in type.GetTypeMembers())
        {
            if (nested.DeclaredAccessibility == Accessibility.Public)
                Require(nested.Arity > 0 ? nested.OriginalDefinition : nested, Need.Thunks);
        }
    }

    // An interface with static abstract members is there for constraints, and a number has dozens.
    private void RequireInterfaces(ITypeSymbol type, Need needs)
    {
        foreach (INamedTypeSymbol contract in type.AllInterfaces)
        {
            if (!Bridging.HasStaticAbstracts(contract)) Require(contract, needs);
        }
    }

    private void AddMembers(ExportedType exported, Need added)
    {
        if (Layout.KindOf(exported.Type) == Kind.Nullable || exported.Type.TypeKind == TypeKind.Enum) return;
        foreach (Signature member in finder.Of(exported.Type, withPrivate: added.HasFlag(Need.Private)))
        {
            bool isPublic =
                member.Symbol is IArrayTypeSymbol or { DeclaredAccessibility: Accessibility.Public };
            if (isPublic && (added.HasFlag(Need.Thunks)
                || (added.HasFlag(Need.Access) && Collections.IsAccess(member.Symbol))))
                AddThunk(exported, member);
            else if (added.HasFlag(Need.Private) && member.Problem(usability) == null)
                MentionAll(member, isLuaCalling: true);
        }
    }

    private void AddThunk(ExportedType owner, Signature member)
    {
        if ((blackList.Has(member) ? "it is on a black list" : finder.ProblemOf(member)) is string problem)
        {
            report.Skip((member.Symbol as IMethodSymbol)?.AssociatedSymbol ?? member.Symbol, problem);
            return;
        }
        MentionAll(member, isLuaCalling: true);
        if (BodyRoot(member) is string root) owner.Roots.Add(root);
        if (!MemberFinder.IsServedWithout(member)) owner.Thunks.Add(member);
    }

    // For base(), which is of use where there is an override, or a hotfix may add one.
    private static string? BodyRoot(Signature member)
    {
        const int maxParameters = 4;
        if (member.Symbol is not IMethodSymbol { MethodKind: MethodKind.Ordinary } method
            || method.ContainingType.TypeKind != TypeKind.Class
            || !(method.IsOverride || (method.IsVirtual && method.Locations.Any(each => each.IsInSource)))
            || member.Parameters.Length > maxParameters)
            return null;
        IEnumerable<Layout?> values = member.Parameters.Select(each => each.Layout)
            .Concat(new Layout?[maxParameters - member.Parameters.Length]).Append(member.Result);
        IEnumerable<string> names = values.Select(
            each => each is { Type.IsValueType: true, Kind: not (Kind.Void or Kind.Span or Kind.Pointer) }
                ? each.Name
                : "object");
        return $"Body<{string.Join(", ", names)}>";
    }

    private void AddBridge(ExportedType exported)
    {
        // Lua stands behind a task when C# awaits a function.
        if (Bridging.TaskResult(exported.Type) is { } result)
        {
            if (result.IsValueType) exported.Roots.Add($"Job<{result.InCode()}>");
            Mention(result, fromLua: true, Need.Codec);
            return;
        }
        exported.BridgeMark = bridgeMarks.TryGetValue(exported.RunTimeName, out Location? mark) ? mark : null;
        if (Bridging.Fill(exported, usability) is string problem) exported.DropBridge(report, problem);
        else exported.Bridged!.ForEach(method => MentionAll(method, isLuaCalling: false));
    }

    private void MentionAll(Signature member, bool isLuaCalling)
    {
        Mention(member.Result.Type, fromLua: !isLuaCalling);
        foreach (Parameter each in member.Parameters)
            Mention(each.Layout.Type, isLuaCalling ? each.IsInput : each.IsOutput);
    }

    // List<int> gives M(T) and M(int) one signature, and C# can call only one of them.
    private void DropTwins(ExportedType exported)
    {
        var twins = exported.Thunks.GroupBy(member => member.Key).ToList();
        exported.Thunks.Clear();
        foreach (IGrouping<string, Signature> group in twins)
        {
            if (group.All(
                each => Types.Same(each.Symbol.OriginalDefinition, group.First().Symbol.OriginalDefinition)))
                exported.Thunks.Add(group.First());
            else report.Skip(group.First().Symbol, "type arguments give two overloads this signature");
        }
    }
}
