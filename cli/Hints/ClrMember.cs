namespace Tidelock.Tool;

internal enum MemberForm { Value, Event, Method }

/// <summary>One parameter. <c>IsResult</c> is for <c>out</c> and <c>ref</c>.</summary>
internal sealed record ClrParameter(
    string Name, TypeUse Type, bool IsArgument, bool IsResult, bool IsOptional, bool IsParams);

/// <summary>A public member. Constructors, operators and an indexer's accessors are methods.</summary>
internal sealed record ClrMember(MemberForm Form, string Name, TypeUse Type, bool IsStatic, Summary Summary)
{
    public ClrParameter[] Parameters { get; init; } = [];
    public string[] TypeParameters { get; init; } = [];
    public bool IsObsolete { get; init; }
    public bool IsExtension { get; init; }
    public bool IsIndexer { get; init; }

    public bool IsConstructor => Name == ExportedType.Constructor;
    public bool IsOperator => IsStatic && Name.StartsWith("op_", StringComparison.Ordinal);

    /// <summary>Equal for a member and for one that overrides or hides it.</summary>
    public string Signature => $"{Name}({string.Join(',', Parameters.Select(each => each.Type.Id))})";

    public IEnumerable<TypeUse> Mentions =>
        Parameters.Select(each => each.Type).Append(Type).SelectMany(each => each.Parts);

    public ClrMember WithTypes(Func<TypeUse, TypeUse> change) => this with
    {
        Type = change(Type),
        Parameters = [.. Parameters.Select(each => each with { Type = change(each.Type) })],
    };
}
