namespace Tidelock.Generator;

/// <summary>Writes the class that implements one interface with a table.</summary>
internal sealed class InterfaceWriter(SourceFile file, ExportedType exported, string name)
{
    // A default that Lua cannot replace is left as it is.
    private readonly List<ISymbol> members = Bridging.MembersOf(exported.Type)
        .Where(member =>
            member.IsAbstract || !Bridging.MethodsOf(member).Any(exported.Refused.ContainsKey)).ToList();

    public void Write()
    {
        string contract = exported.Type.InCode();
        file.Open($"sealed class {name} : Bridge, {contract}");
        file.Line($"public {name}(Link link) : base(link) {{ }}");
        foreach (ISymbol member in members) Implement(member, method => CallLua(member, method));
        file.Close();

        // A class cannot call the default that it overrides. So for each there is another class, which leaves
        // that one member out and passes the rest back.
        foreach (ISymbol omitted in members.Where(member => !member.IsAbstract))
        {
            file.Open($"sealed class {DefaultOf(omitted)} : {contract}");
            file.Line("public object Table;");
            foreach (ISymbol member in members.Where(each => !Types.Same(each, omitted)))
                Implement(member, method => Refusal(method) ?? Forward(member, method, "Table"));
            file.Close();
        }
    }

    private static string TypeParameters(IMethodSymbol method) =>
        method.IsGenericMethod ? $"<{string.Join(", ", method.TypeParameters.Select(Names.InCode))}>" : "";

    private static string Forward(ISymbol member, IMethodSymbol method, string target)
    {
        string[] arguments = new Signature(method).Parameters.Select(
            (each, i) => $"{each.Modifier}a{i}").ToArray();
        string receiver = $"(({member.ContainingType.InCode()}){target})",
            access = $"{receiver}.{Names.Escaped(member.Name)}";
        if (member is IPropertySymbol { IsIndexer: true } indexer)
            access = $"{receiver}[{string.Join(", ", arguments.Take(indexer.Parameters.Length))}]";
        string call = method.MethodKind switch
        {
            MethodKind.PropertyGet => access,
            MethodKind.PropertySet => $"{access} = value",
            MethodKind.EventAdd => $"{access} += value",
            MethodKind.EventRemove => $"{access} -= value",
            _ => $"{access}({string.Join(", ", arguments)})",
        };
        return method.ReturnsVoid ? $"{call}; return;" : $"return {call};";
    }

    private string DefaultOf(ISymbol member) => $"{name}_Default{members.IndexOf(member)}";

    // Explicitly, since two interfaces may have a member of one name.
    private void Implement(ISymbol member, Func<IMethodSymbol, string> bodyOf)
    {
        string Accessor(IMethodSymbol method) => method.MethodKind switch
        {
            MethodKind.PropertyGet => "get",
            MethodKind.PropertySet => method.IsInitOnly ? "init" : "set",
            MethodKind.EventAdd => "add",
            _ => "remove",
        } + $" {{ {bodyOf(method)} }}";
        static string Declare(IEnumerable<IParameterSymbol> parameters) =>
            BridgeBody.Parameters(parameters.Select(each => new Parameter(each.Type, each)));
        static string Result(RefKind kind, ITypeSymbol type) =>
            (kind == RefKind.None ? "" : kind == RefKind.Ref ? "ref " : "ref readonly ") + type.InCode();

        string owner = member.ContainingType.InCode(), qualified = $"{owner}.{Names.Escaped(member.Name)}";
        string Accessors() => string.Join(" ", Bridging.MethodsOf(member).Select(Accessor));
        file.Line(member switch
        {
            IMethodSymbol method =>
                $"{Result(method.RefKind, method.ReturnType)} {qualified}{TypeParameters(method)}"
                + $"({Declare(method.Parameters)}) {{ {bodyOf(method)} }}",
            IPropertySymbol { IsIndexer: true } indexer =>
                $"{Result(indexer.RefKind, indexer.Type)} {owner}.this[{Declare(indexer.Parameters)}] "
                + $"{{ {Accessors()} }}",
            IPropertySymbol property =>
                $"{Result(property.RefKind, property.Type)} {qualified} {{ {Accessors()} }}",
            _ => $"event {((IEventSymbol)member).Type.InCode()} {qualified} {{ {Accessors()} }}",
        });
    }

    private string? Refusal(IMethodSymbol method) => exported.Refused.TryGetValue(method, out string? problem)
        ? $"throw Bridge.Unsupported({Literals.Of($"{method.ContainingType.Name}.{method.Name}")}, "
            + $"{Literals.Of(problem)});"
        : null;

    private string CallLua(ISymbol member, IMethodSymbol method)
    {
        if (Refusal(method) is string refusal) return refusal;
        int index = exported.Bridged!.FindIndex(each => Types.Same(each.Symbol, method));
        string? key = member is IPropertySymbol { IsIndexer: false } ? member.Name : null;
        string crossing = key == null ? "CallMember" : method.ReturnsVoid ? "SetEntry" : "GetEntry";

        string body = BridgeBody.Of(exported.Bridged[index], $"{crossing}(f, {index});", key);
        if (method.AssociatedSymbol != null && method.ReturnsVoid)
            body = $"var a{method.Parameters.Length - 1} = value; {body}";
        if (key != null && ((IPropertySymbol)member).Type is { TypeKind: TypeKind.Struct } type
            && Layout.KindOf(type) is Kind.Bool or Kind.Integer or Kind.Real)
        {
            body = method.ReturnsVoid
                ? $"SetPrimitive({Literals.Of(key)}, value);"
                : $"return GetPrimitive<{type.InCode()}>({Literals.Of(key)});";
        }
        if (member.IsAbstract) return body;
        string fallback = Forward(member, method, $"new {DefaultOf(member)} {{ Table = this }}");
        return $"if (!Has({Literals.Of(key ?? method.Name)})) {{ {fallback} }} {body}";
    }
}
