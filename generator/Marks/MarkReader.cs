using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Tidelock.Generator;

/// <summary>Our attributes, by their names less "Attribute".</summary>
internal enum Mark
{
    LuaCallCSharp, CSharpCallLua, ReflectionUse, GCOptimize, Hotfix, BlackList, DoNotGen, ExpandedList,
}

/// <summary>Reads the marks in the compilation's own source into a plan.</summary>
internal sealed class MarkReader(
    Compilation compilation, Plan plan, BlackList blackList, Manifest manifest, Report report)
{
    public void Read()
    {
        // The assembly comes first, as it says which lists have been expanded.
        IEnumerable<ISymbol> symbols = compilation.Assembly.GlobalNamespace.Descendants()
            .SelectMany(type => type.GetMembers().Where(member => member is not ITypeSymbol).Prepend(type));
        foreach (ISymbol symbol in symbols.Prepend(compilation.Assembly))
        {
            foreach (AttributeData attribute in symbol.GetAttributes())
            {
                if (attribute.AttributeClass is { ContainingNamespace.Name: "Tidelock" } type
                    && Enum.TryParse(type.Name.Replace("Attribute", ""), out Mark mark))
                    Read(symbol, attribute, mark,
                        attribute.ApplicationSyntaxReference!.GetSyntax().GetLocation());
            }
        }
    }

    private static bool IsList(ITypeSymbol type) =>
        Collections.Entry(type).FirstOrDefault() is { } element
            ? element.Is("System.Type")
                || Collections.Entry(element).Any(each => each.SpecialType == SpecialType.System_String)
            : type.AtRunTime() == "System.Func`2[System.Reflection.MemberInfo,System.Boolean]";

    private static IEnumerable<object?> Values(TypedConstant constant) =>
        constant.Kind != TypedConstantKind.Array ? [constant.Value]
        : constant.IsNull ? []
        : constant.Values.SelectMany(Values);

    private static bool IsVisible(ITypeSymbol? type) =>
        type == null || (type.DeclaredAccessibility == Accessibility.Public
            && IsVisible(type.ContainingType));

    private void Read(ISymbol symbol, AttributeData attribute, Mark mark, Location at)
    {
        switch (symbol)
        {
            case IAssemblySymbol when mark == Mark.ExpandedList:
                ReadExpanded(attribute.ConstructorArguments.SelectMany(Values).OfType<string>().ToList(), at);
                break;
            case IAssemblySymbol:
                ReadAssemblyMark(attribute, mark, at);
                break;
            case ITypeSymbol type:
                Apply(mark, type, at);
                break;
            case IMethodSymbol method when mark == Mark.LuaCallCSharp:
                ReadGenericCalls(method);
                break;
            case IMethodSymbol when mark == Mark.Hotfix:
                Apply(mark, symbol.ContainingType, at);
                break;
            case IFieldSymbol or IPropertySymbol when IsList(
                (symbol as IFieldSymbol)?.Type ?? ((IPropertySymbol)symbol).Type):
                if (symbol.IsStatic) ReadList(symbol, mark, at);
                else if (mark != Mark.BlackList)
                    report.Add(Report.UnusableMark, at, symbol, "a list must be static");
                break;
            case var _ when mark is Mark.LuaCallCSharp or Mark.CSharpCallLua or Mark.ReflectionUse:
                report.Add(Report.UnusableMark, at, symbol, "it is neither a type nor a list of types");
                break;
        }
    }

    private void ReadAssemblyMark(AttributeData attribute, Mark mark, Location at)
    {
        foreach (ITypeSymbol type in attribute.ConstructorArguments.SelectMany(Values).OfType<ITypeSymbol>())
            Apply(mark, type, at);

        string? Named(string name) =>
            attribute.NamedArguments.FirstOrDefault(each => each.Key == name).Value.Value as string;
        string? space = Named("Namespace"), assembly = Named("Assembly");
        if (space == null && assembly == null) return;

        List<INamedTypeSymbol> found = compilation.SourceModule.ReferencedAssemblySymbols
            .Prepend(compilation.Assembly)
            .Where(each => assembly == null || each.Name == assembly)
            .SelectMany(each => TypesIn(each, space)).Where(IsVisible).ToList();
        if (found.Count == 0)
        {
            string?[] parts = [space == null ? null : $"the namespace '{space}'",
                assembly == null ? null : $"the assembly '{assembly}'"];
            report.Add(Report.EmptyMark, at, string.Join(" in ", parts.OfType<string>()));
        }
        foreach (INamedTypeSymbol type in found) Apply(mark, type, null);
    }

    // A facade such as System.Numerics has no types of its own.
    private static IEnumerable<INamedTypeSymbol> TypesIn(IAssemblySymbol assembly, string? space)
    {
        if (string.IsNullOrEmpty(space))
            return assembly.GlobalNamespace.Descendants().Concat(assembly.GetForwardedTypes());
        INamespaceSymbol? found = assembly.GlobalNamespace;
        foreach (string name in space!.Split('.'))
            found = found?.GetNamespaceMembers().FirstOrDefault(each => each.Name == name);
        return found?.Descendants() ?? [];
    }

    private void ReadList(ISymbol list, Mark mark, Location at)
    {
        string name = $"{list.ContainingType.FullName()}.{list.Name}";
        List<List<object>>? rows = StaticList.Read(list, compilation);
        if (rows == null && mark != Mark.Hotfix && !manifest.IsExpanded(name))
            report.Add(Report.ComputedList, at, name);
        foreach (List<object> row in rows ?? [])
        {
            if (row.Count == 1 && row[0] is ITypeSymbol type) Apply(mark, type, at);
            else if (mark == Mark.BlackList) blackList.AddMember(row.OfType<string>());
            else if (mark == Mark.DoNotGen && row.FirstOrDefault() is ITypeSymbol owner)
                row.OfType<string>().ToList().ForEach(
                    member => blackList.AddMember([owner.AtRunTime(), member]));
        }
    }

    // The mark, the list, and then its entries.
    private void ReadExpanded(List<string> arguments, Location at)
    {
        if (arguments.Count < 2 || !Enum.TryParse(arguments[0], out Mark mark)) return;
        manifest.AddExpanded(arguments[1]);
        var missing = new List<string>();
        foreach (string entry in arguments.Skip(2))
        {
            if (entry.Contains(" ")) blackList.AddMember([entry]);
            else if (new RunTimeName(compilation, entry).Resolve() is { } type) Apply(mark, type, null);
            else missing.Add(entry);
        }

        // A list that ran in the Editor may name types that a player lacks.
        foreach (string entry in missing)
            report.Add(Report.Skipped, at, entry, "this build has no such type");
    }

    private void ReadGenericCalls(IMethodSymbol hints)
    {
        foreach (SyntaxNode body in hints.DeclaringSyntaxReferences.Select(each => each.GetSyntax()))
        {
            SemanticModel model = compilation.GetSemanticModel(body.SyntaxTree);
            foreach (InvocationExpressionSyntax call in body.DescendantNodes()
                .OfType<InvocationExpressionSyntax>())
            {
                if (model.GetSymbolInfo(call).Symbol is IMethodSymbol { IsGenericMethod: true } method)
                    plan.RequireGenericMethod(
                        method.ReducedFrom?.Construct([.. method.TypeArguments]) ?? method);
            }
        }
    }

    /// <summary>A type that was not named one by one has no location, and gets no warning.</summary>
    private void Apply(Mark mark, ITypeSymbol type, Location? at)
    {
        type = type.Bare();
        if (mark == Mark.BlackList)
        {
            blackList.AddType(type);
        }
        else if (plan.Usability.OfName(type) is string problem)
        {
            report.Skip(type, problem);
            if (at != null && mark != Mark.Hotfix) report.Add(Report.UnusableMark, at, type, problem);
        }
        else if (mark == Mark.CSharpCallLua && at != null)
        {
            if (type.IsGenericDefinition())
                report.Add(Report.NoBridge, at, type, "it is an open generic type");
            else plan.RequireBridge(type, at);
        }
        else if (mark != Mark.CSharpCallLua || type.TypeKind is TypeKind.Delegate or TypeKind.Interface)
        {
            plan.Require(type, mark switch
            {
                Mark.LuaCallCSharp => Need.Thunks,
                Mark.CSharpCallLua => Need.Bridge,
                Mark.ReflectionUse or Mark.Hotfix => Need.Private,
                _ => Need.Keep,
            });
        }
    }
}
