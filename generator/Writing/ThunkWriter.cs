namespace Tidelock.Generator;

/// <summary>
/// Writes one type's thunks, as the cases of a few switches. A method for each member would cost more in
/// metadata than in code.
/// </summary>
internal sealed class ThunkWriter(SourceFile file, ExportedType owner, Report report)
{
    // A longer switch has a larger stack frame, and takes longer to compile at its first use.
    private const int MaxCases = 24;

    /// <summary>
    /// A switch clears the locals of all its cases, so those that have some keep apart. A constructor goes
    /// with the instance members, whose use it begins. In each group the static members come first.
    /// </summary>
    public static List<List<Signature>> Groups(ExportedType type) => type.Thunks
        .OrderBy(member => member.Name == ".ctor" ? 0 : member.IsStatic ? 2 : 1)
        .GroupBy(member => (
            type.Type.IsValueType && member.IsStatic, type.Thunks.Count > MaxCases / 2 && HasLocals(member)))
        .SelectMany(kind => kind.InRunsOf(MaxCases))
        .Select(group => group.OrderBy(member => !member.IsStatic).ToList()).ToList();

    public void Write(string name, List<Signature> group)
    {
        Action<string>? dropType = file.Drop;
        file.Drop = reason => group.ForEach(member => Skip(member, reason));
        file.Open($"void {name}(CallFrame f, int member)");
        int statics = group.Count(member => member.IsStatic);
        if (statics < group.Count) file.Line(ReadThis(statics));
        file.Open("unchecked");
        file.Open("switch (member)");
        for (int i = 0; i < group.Count; i++)
            WriteCase(i == group.Count - 1 ? "default" : $"case {i}", group[i]);
        file.Drop = dropType;
        file.Close(3);
    }

    private static bool HasLocals(Signature member) => member.Parameters.Any(each => each.IsByRef)
        || member.Parameters.Select(each => each.Layout).Append(member.Result)
            .Any(each => each.Kind is Kind.Plain or Kind.Boxed or Kind.Nullable or Kind.Span);

    private static bool MayBindElsewhere(IMethodSymbol method) => method.MethodKind switch
    {
        MethodKind.UserDefinedOperator or MethodKind.Conversion => true,
        MethodKind.Ordinary or MethodKind.Constructor =>
            method.ContainingType.GetMembers(method.Name).Length > 1 || method.IsOverride,
        _ => method.AssociatedSymbol is IPropertySymbol { IsIndexer: true },
    };

    private void Skip(Signature member, string reason)
    {
        if (owner.Thunks.Remove(member)) report.Skip(member.Symbol, reason);
    }

    private string ReadThis(int statics) => owner.Type.IsValueType
        ? $"ref var self = ref {Layout.KindOf(owner.Type)}This<{owner.Type.InCode()}>(f);"
        : $"var self = {(statics > 0 ? $"member < {statics} ? null : " : "")}This<{owner.Type.InCode()}>(f);";

    private void WriteCase(string label, Signature member)
    {
        var statements = new List<string>();
        string[] arguments = ReadArguments(member, statements);
        (string call, string assignment) = Operate(member, arguments);
        bool isNew = member is { Name: ".ctor", Result.Kind: Kind.Object };
        statements.Add(isNew ? $"PutNew(f, {call});" : member.Result.Write(0, call + assignment));

        Slots slot = member.Result.Slots;
        for (int i = 0; i < arguments.Length; i++)
        {
            if (!member.Parameters[i].IsOutput) continue;
            statements.Add(member.Parameters[i].Layout.Write(slot, $"a{i}"));
            slot += member.Parameters[i].Layout.Slots;
        }

        string line = $"{label}: {{ {string.Join(" ", statements)} return; }}";
        file.Drop = reason => Skip(member, reason);
        if (member.Symbol is IMethodSymbol method && MayBindElsewhere(method)) file.Line(line, call, method);
        else file.Line(line);
    }

    // Gives each argument with no modifier. Up to the last that needs a local, all get one, to keep
    // the order of reading.
    private static string[] ReadArguments(Signature member, List<string> statements)
    {
        Slots slot = member.IsStatic ? 0 : 1;
        Slots defaults = member.Parameters.Where(each => each.IsInput).Aggregate(
            slot, (sum, each) => sum + each.Layout.Slots);
        int lastLocal = Array.FindLastIndex(member.Parameters, each => each.IsByRef && each.IsInput);

        var arguments = new string[member.Parameters.Length];
        for (int i = 0; i < arguments.Length; i++)
        {
            Parameter parameter = member.Parameters[i];
            string value = parameter.IsInput
                ? parameter.Layout.Read(slot, isArgument: true)
                : $"default({parameter.Layout.Name})";
            if (parameter.IsOptional)
                value = $"(TakesDefault(f, {defaults}, {i}) ? {Literals.DefaultOf(parameter)} : {value})";
            if (parameter.IsInput) slot += parameter.Layout.Slots;

            bool isLocal = parameter.IsByRef || i < lastLocal;
            if (isLocal) statements.Add($"var a{i} = {value};");
            arguments[i] = isLocal ? $"a{i}" : value;
        }
        return arguments;
    }

    // The expression that names the member, and what follows it if it is assigned to.
    private (string Call, string Assignment) Operate(Signature member, string[] arguments)
    {
        string List(int count) => string.Join(
            ", ", arguments.Take(count).Select((each, i) => member.Parameters[i].Modifier + each));
        string Access(ISymbol symbol) => $"{Receiver(member)}.{Names.Escaped(symbol.Name)}";
        bool isWrite = member.Result.Kind == Kind.Void;
        string Assignment(string sign) => isWrite ? $" {sign} {arguments[arguments.Length - 1]}" : "";

        switch (member.Symbol)
        {
            case IFieldSymbol field when member.IsAddress:
                return ($"PutAddress(f, ref {Access(field)})", "");
            case IArrayTypeSymbol or IMethodSymbol { AssociatedSymbol: IPropertySymbol { IsIndexer: true } }:
                return ($"{Receiver(member)}[{List(arguments.Length - (isWrite ? 1 : 0))}]", Assignment("="));
            case IMethodSymbol { AssociatedSymbol: IPropertySymbol { Parameters.Length: 0 } property }:
                return (Access(property), Assignment("="));
            case IMethodSymbol { AssociatedSymbol: IEventSymbol source } accessor:
                return (Access(source), Assignment(accessor.MethodKind == MethodKind.EventAdd ? "+=" : "-="));
            case IMethodSymbol { MethodKind: MethodKind.Constructor }:
                return ($"new {member.Result.Name}({List(arguments.Length)})", "");
            case IMethodSymbol { MethodKind: MethodKind.UserDefinedOperator or MethodKind.Conversion }:
                string format = Operators.FormatOf(member.Name)!;
                return (string.Format(format, [member.Result.Name, .. arguments]), "");
            case IMethodSymbol method:
                string generic = method.IsGenericMethod
                    ? $"<{string.Join(", ", method.TypeArguments.Select(Names.InCode))}>"
                    : "";
                return ($"{Access(method)}{generic}({List(arguments.Length)})", "");
            default:
                return (Access(member.Symbol), Assignment("="));
        }
    }

    // C# prefers any overload that a class declares to one that it only overrides.
    private string Receiver(Signature member) =>
        member.IsStatic ? owner.Type.InCode()
        : member.Symbol is IMethodSymbol { OverriddenMethod: not null } method && !owner.Type.IsValueType
            && Types.Same(method.ReturnType, method.FirstDeclaration().ReturnType)
            ? $"(({method.FirstDeclaration().ContainingType.InCode()})self)"
        : "self";
}
