namespace Tidelock.Tool;

internal enum TypeForm { Named, Parameter, Array, Reference, Pointer }

/// <summary>A type as a signature mentions it.</summary>
/// <param name="Form">What sort of mention it is.</param>
/// <param name="Name">As reflection spells it; a type parameter's name; or an array's brackets.</param>
/// <param name="Arguments">Its type arguments, or the one type that it is made from.</param>
/// <param name="IsNullable">Whether C# lets it be null.</param>
/// <param name="Position">Of a type parameter, as in a documentation ID: <c>`0</c> or <c>``0</c>.</param>
internal sealed record TypeUse(
    TypeForm Form, string Name, TypeUse[] Arguments, bool IsNullable = false, string? Position = null)
{
    public static readonly TypeUse Object = Named("System.Object");

    public bool IsVoid => Name == "System.Void";

    public TypeUse Dereferenced => Form == TypeForm.Reference ? Arguments[0] : this;

    /// <summary>Itself and all that it is made from.</summary>
    public IEnumerable<TypeUse> Parts => Arguments.SelectMany(each => each.Parts).Prepend(this);

    /// <summary>Its spelling in the IDs of XML documentation.</summary>
    public string Id => Form switch
    {
        TypeForm.Parameter => Position!,
        TypeForm.Named => string.Join('.', NestingIds()),
        _ => Arguments[0].Id + Name,
    };

    public static TypeUse Named(string name, bool isNullable = false) =>
        new(TypeForm.Named, name, [], isNullable);

    /// <summary>Replaces the declaring type's parameters with the arguments of one use of it.</summary>
    public TypeUse Within(TypeUse owner) => Replace(parameter =>
        int.TryParse(parameter.Position.AsSpan(1), out int index) && index < owner.Arguments.Length
            ? owner.Arguments[index]
            : parameter);

    public TypeUse Erased() => Replace(_ => Object);

    private TypeUse Replace(Func<TypeUse, TypeUse> parameter) =>
        Form == TypeForm.Parameter ? parameter(this)
        : Arguments.Length == 0 ? this
        : this with { Arguments = [.. Arguments.Select(each => each.Replace(parameter))] };

    // Each level of nesting takes its own share of the arguments.
    private IEnumerable<string> NestingIds()
    {
        int taken = 0;
        foreach (string level in Name.Split('+'))
        {
            if (level.Split('`') is [string stem, string arity] && int.TryParse(arity, out int count))
            {
                var share = Arguments.Skip(taken).Take(count).Select(each => each.Id);
                yield return $"{stem}{{{string.Join(',', share)}}}";
                taken += count;
            }
            else
                yield return level;
        }
    }
}
