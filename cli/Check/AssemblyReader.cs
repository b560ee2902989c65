using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

namespace Tidelock.Tool;

/// <summary>
/// Reads an assembly's metadata and loads nothing, so it may be stripped, be built for any runtime, and
/// lack what it refers to.
/// </summary>
internal sealed class AssemblyReader(MetadataReader metadata, Exports exports)
{
    private readonly bool isLibrary =
        metadata.IsAssembly && IsLibrary(metadata.GetString(metadata.GetAssemblyDefinition().Name));

    /// <summary>False for a native library.</summary>
    public static bool Read(string path, Exports exports)
    {
        using var image = new PEReader(File.OpenRead(path));
        if (!image.HasMetadata)
            return false;
        MetadataReader metadata = image.GetMetadataReader();
        var reader = new AssemblyReader(metadata, exports);
        foreach (TypeDefinitionHandle type in metadata.TypeDefinitions)
            reader.Add(type);
        return true;
    }

    private static bool IsLibrary(string assembly) =>
        assembly == nameof(Tidelock) || Assemblies.IsFrameworkName(assembly);

    // The compiler's own names cannot be written in C#, and obfuscators' may not even fit on a line.
    private static bool IsPlain(string name) =>
        name.Length > 0 && !name.Any(c => c is '<' or '-' || char.IsWhiteSpace(c) || char.IsControl(c));

    private string? NameOf(EntityHandle handle, int depth = 0)
    {
        if (depth > 64)
            throw new BadImageFormatException();
        switch (handle.Kind)
        {
            case HandleKind.TypeDefinition when !handle.IsNil:
                TypeDefinition type = metadata.GetTypeDefinition((TypeDefinitionHandle)handle);
                return Compose(type.IsNested, type.GetDeclaringType(), type.Namespace, type.Name);
            case HandleKind.TypeReference:
                TypeReference other = metadata.GetTypeReference((TypeReferenceHandle)handle);
                bool isNested = other.ResolutionScope.Kind == HandleKind.TypeReference;
                return Compose(isNested, other.ResolutionScope, other.Namespace, other.Name);
            case HandleKind.TypeSpecification:
                // A generic instance: its mark, a mark for class or struct, and then its definition.
                TypeSpecification instance = metadata.GetTypeSpecification((TypeSpecificationHandle)handle);
                BlobReader blob = metadata.GetBlobReader(instance.Signature) with { Offset = 2 };
                return NameOf(blob.ReadTypeHandle(), depth + 1);
            default:
                return null;
        }

        string Compose(bool isNested, EntityHandle outer, StringHandle space, StringHandle name) => isNested
            ? $"{NameOf(outer, depth + 1)}+{metadata.GetString(name)}"
            : Exports.Join(metadata.GetString(space), metadata.GetString(name));
    }

    private void Add(TypeDefinitionHandle handle)
    {
        TypeDefinition definition = metadata.GetTypeDefinition(handle);
        string name = NameOf(handle)!;
        bool isPublic = (definition.Attributes & TypeAttributes.VisibilityMask)
            is TypeAttributes.Public or TypeAttributes.NestedPublic;
        if (!IsPlain(name) || (isLibrary && !isPublic))
            return;
        if (definition.IsNested)
        {
            string outer = NameOf(definition.GetDeclaringType())!;
            if (isLibrary && exports.Find(outer) is null)
                return;
            exports.Add(outer).Add(metadata.GetString(definition.Name).Split('`')[0], isPublic);
        }

        ExportedType type = exports.Add(name);
        type.Base ??= NameOf(definition.BaseType) is string parent && IsPlain(parent) ? parent : null;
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
