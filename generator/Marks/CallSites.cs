using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Tidelock.Generator;

/// <summary>Every call in the source, by the name that it uses. Binding them all would be slow.</summary>
internal sealed class Invocations : ISyntaxReceiver
{
    private readonly Dictionary<string, List<InvocationExpressionSyntax>> byName = [];

    public IEnumerable<InvocationExpressionSyntax> Named(string name) =>
        byName.TryGetValue(name, out var calls) ? calls : [];

    public void OnVisitSyntaxNode(SyntaxNode node)
    {
        if (node is not InvocationExpressionSyntax call) return;
        SimpleNameSyntax? name = call.Expression switch
        {
            MemberAccessExpressionSyntax access => access.Name,
            MemberBindingExpressionSyntax binding => binding.Name,
            _ => call.Expression as SimpleNameSyntax,
        };
        if (name == null) return;
        if (!byName.TryGetValue(name.Identifier.ValueText, out var calls))
            byName[name.Identifier.ValueText] = calls = [];
        calls.Add(call);
    }
}

/// <summary>
/// Finds the types that C# asks Lua for, in calls such as Get&lt;T&gt; and through wrappers of those.
/// </summary>
internal sealed class CallSites(Compilation compilation, Invocations invocations, Plan plan, Report report)
{
    // A generic method may call itself with ever larger types.
    private const int MaxWrappers = 4;

    private readonly Dictionary<SyntaxTree, SemanticModel> models = [];

    public void Read(IAssemblySymbol host)
    {
        IEnumerable<IMethodSymbol> api = host.GlobalNamespace.GetNamespaceMembers().Where(
            space => space.Name == "Tidelock")
            .SelectMany(space => space.GetTypeMembers()).Where(
                type => type.DeclaredAccessibility == Accessibility.Public)
            .SelectMany(type => type.GetMembers()).OfType<IMethodSymbol>()
            .Where(method =>
                method is { IsGenericMethod: true, DeclaredAccessibility: Accessibility.Public });
        foreach (IMethodSymbol method in api)
        {
            foreach (ITypeParameterSymbol parameter in method.TypeParameters)
            {
                bool goesToLua = method.Parameters.Any(
                    each => each.RefKind == RefKind.None && Types.Same(each.Type, parameter));
                Follow(method, parameter, !goesToLua, wrappers: 0);
            }
        }
    }

    // The type is in terms of the method's type parameters.
    private void Follow(IMethodSymbol method, ITypeSymbol type, bool fromLua, int wrappers)
    {
        foreach (InvocationExpressionSyntax call in invocations.Named(method.Name))
        {
            if (!models.TryGetValue(call.SyntaxTree, out SemanticModel? model))
                models[call.SyntaxTree] = model = compilation.GetSemanticModel(call.SyntaxTree);
            if (model.GetSymbolInfo(call).Symbol is not IMethodSymbol called
                || !Types.Same((called.ReducedFrom ?? called).OriginalDefinition, method))
                continue;

            ITypeSymbol asked = Substitute(type, called);
            if (asked.Parts().OfType<ITypeParameterSymbol>().Select(
                each => each.DeclaringMethod).FirstOrDefault(each => each != null)
                is { } wrapper)
            {
                if (wrappers < MaxWrappers && !Types.Same(wrapper, method))
                    Follow(wrapper, asked, fromLua, wrappers + 1);
            }
            else if (plan.Usability.OfValue(asked) is not string problem)
                plan.Mention(asked, fromLua, Need.Codec);
            else if (asked is not ITypeParameterSymbol) report.Skip(asked, problem);
        }
    }

    private ITypeSymbol Substitute(ITypeSymbol type, IMethodSymbol called) => type switch
    {
        ITypeParameterSymbol { DeclaringMethod: not null } parameter when parameter.Ordinal < called.Arity =>
            called.TypeArguments[parameter.Ordinal],
        IArrayTypeSymbol array =>
            compilation.CreateArrayTypeSymbol(Substitute(array.ElementType, called), array.Rank),
        INamedTypeSymbol { IsGenericType: true, TypeKind: not TypeKind.Error } generic =>
            generic.OriginalDefinition.Close(
                generic.AllTypeArguments().Select(each => Substitute(each, called)).ToList()),
        _ => type,
    };
}
