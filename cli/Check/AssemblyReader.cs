using System.Reflection;
using System.Reflection.Metadata;

namespace Tidelock.Tool;

/// <summary>Adds the names in an assembly's metadata to a build's exports.</summary>
internal sealed class AssemblyReader(MetadataReader metadata, Exports exports)
{
    private readonly bool isLibrary = metadata.IsLibrary();

    public void Read()
    {
        foreach (TypeDefinitionHandle type in metadata.TypeDefinitions)
            Add(type);
    }

    // The compiler's own names cannot be written in C#, and obfuscators' may not even fit on a line.
    private static bool IsPlain(string name) =>
        name.Length > 0 && !name.Any(c => c is '<' or '-' || char.IsWhiteSpace(c) || char.IsControl(c));

    private void Add(TypeDefinitionHandle handle)
    {
        TypeDefinition definition = metadata.GetTypeDefinition(handle);
        string name = metadata.NameOf(handle)!;
        bool isPublic = (definition.Attributes & TypeAttributes.VisibilityMask)
            is TypeAttributes.Public or TypeAttributes.NestedPublic;
        if (!IsPlain(name) || (isLibrary && !isPublic))
            return;
        if (definition.IsNested)
        {
            string outer = metadata.NameOf(definition.GetDeclaringType())!;
            if (isLibrary && exports.Find(outer) is null)
                return;
            exports.Add(outer).Add(metadata.GetString(definition.Name).Split('`')[0], isPublic);
        }

        ExportedType type = exports.Add(name);
        type.Base ??=
            metadata.NameOf(definition.BaseType) is string parent && IsPlain(parent) ? parent : null;
        foreach ((StringHandle member, bool isPublicMember) in MembersOf(definition))
        {
            if (metadata.GetString(member) is var text && IsPlain(text) && text != ".cctor")
                type.Add(text, isPublicMember);
        }
    }

    private IEnumerable<(StringHandle Name, bool IsPublic)> MembersOf(TypeDefinition type)
    {
        foreach (FieldDefinition field in type.GetFields().Select(metadata.GetFieldDefinition))
        {
            FieldAttributes access = field.Attributes & FieldAttributes.FieldAccessMask;
            if (field.Attributes.HasFlag(FieldAttributes.Static))
                yield return (field.Name, access == FieldAttributes.Public);
        }

        // A property or an event is there for each of its accessors that was not stripped.
        var methods = type.GetMethods().Select(method => (metadata.GetMethodDefinition(method).Name, method));
        var properties = type.GetProperties().Select(metadata.GetPropertyDefinition)
            .SelectMany(each => new[] { each.GetAccessors().Getter, each.GetAccessors().Setter },
                (each, accessor) => (each.Name, accessor));
        var events = type.GetEvents().Select(metadata.GetEventDefinition)
            .SelectMany(each => new[] { each.GetAccessors().Adder, each.GetAccessors().Remover },
                (each, accessor) => (each.Name, accessor));
        foreach (var (name, handle) in methods.Concat(properties).Concat(events))
        {
            MethodAttributes flags = handle.IsNil ? 0 : metadata.GetMethodDefinition(handle).Attributes;
            bool isConstructor = metadata.StringComparer.Equals(name, ExportedType.Constructor);
            if (isConstructor || flags.HasFlag(MethodAttributes.Static))
                yield return (name, (flags & MethodAttributes.MemberAccessMask) == MethodAttributes.Public);
        }
    }
}
