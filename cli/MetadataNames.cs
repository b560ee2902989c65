using System.Reflection.Metadata;

namespace Tidelock.Tool;

/// <summary>Names in an assembly's metadata, as reflection spells them.</summary>
internal static class MetadataNames
{
    /// <summary>Whether <c>CS</c> hides the assembly's internal types.</summary>
    public static bool IsLibrary(this MetadataReader metadata) => metadata.IsAssembly
        && metadata.GetString(metadata.GetAssemblyDefinition().Name) is var name
        && (name == nameof(Tidelock) || Assemblies.IsFrameworkName(name));

    public static string? NameOf(this MetadataReader metadata, EntityHandle handle, int depth = 0)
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
                return metadata.NameOf(blob.ReadTypeHandle(), depth + 1);
            default:
                return null;
        }

        string Compose(bool isNested, EntityHandle outer, StringHandle space, StringHandle name) => isNested
            ? $"{metadata.NameOf(outer, depth + 1)}+{metadata.GetString(name)}"
            : Exports.Join(metadata.GetString(space), metadata.GetString(name));
    }
}
