namespace Tidelock.Generator;

/// <summary>Reads one name that <see cref="Names.AtRunTime"/> could have written.</summary>
internal sealed class RunTimeName(Compilation compilation, string text)
{
    private int position;

    /// <summary>Null if the name is malformed, or this compilation lacks a part of it.</summary>
    public ITypeSymbol? Resolve() => ReadType() is { } type && position == text.Length ? type : null;

    private ITypeSymbol? ReadType()
    {
        int start = position;
        while (position < text.Length && text[position] is not ('[' or ',' or ']')) position++;
        if (Find(text.Substring(start, position - start)) is not { } definition) return null;

        ITypeSymbol type = definition;
        if (definition.IsGenericType && Skip('['))
        {
            var arguments = new List<ITypeSymbol>();
            do
            {
                if (ReadType() is not { } argument) return null;
                arguments.Add(argument);
            }
            while (Skip(','));
            if (!Skip(']') || arguments.Count != definition.AllTypeArguments().Count()) return null;
            type = definition.Close(arguments);
        }
        while (Skip('['))
        {
            int rank = 1;
            while (Skip(',')) rank++;
            if (!Skip(']')) return null;
            type = compilation.CreateArrayTypeSymbol(type, rank);
        }
        return type;
    }

    // The compilation gives null for a name that two assemblies have, even if only one makes it public.
    private INamedTypeSymbol? Find(string name) =>
        compilation.GetTypeByMetadataName(name) ?? compilation.SourceModule.ReferencedAssemblySymbols
            .Select(assembly => assembly.GetTypeByMetadataName(name))
            .FirstOrDefault(type => type?.DeclaredAccessibility == Accessibility.Public);

    private bool Skip(char expected)
    {
        bool isThere = position < text.Length && text[position] == expected;
        if (isThere) position++;
        return isThere;
    }
}
