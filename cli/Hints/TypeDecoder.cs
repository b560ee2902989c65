using System.Collections.Immutable;
using System.Reflection.Metadata;

namespace Tidelock.Tool;

/// <summary>The type parameters that a signature may mention.</summary>
internal readonly record struct GenericScope(string[] OfType, string[] OfMethod);

/// <summary>Turns signatures into <see cref="TypeUse"/>s.</summary>
internal sealed class TypeDecoder : ISignatureTypeProvider<TypeUse, GenericScope>
{
    public static readonly TypeDecoder Instance = new();

    public TypeUse Decode(MetadataReader reader, EntityHandle handle, GenericScope scope) =>
        handle.Kind == HandleKind.TypeSpecification
            ? reader.GetTypeSpecification((TypeSpecificationHandle)handle).DecodeSignature(this, scope)
            : Named(reader, handle, (byte)SignatureTypeKind.Class);

    public TypeUse GetPrimitiveType(PrimitiveTypeCode typeCode) =>
        TypeUse.Named($"System.{typeCode}", typeCode is PrimitiveTypeCode.String or PrimitiveTypeCode.Object);

    public TypeUse GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind) =>
        Named(reader, handle, kind);

    public TypeUse GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind) =>
        Named(reader, handle, kind);

    // Only a custom modifier can be one, and those are dropped.
    public TypeUse GetTypeFromSpecification(
        MetadataReader reader, GenericScope scope, TypeSpecificationHandle handle, byte kind) =>
        TypeUse.Object;

    public TypeUse GetGenericInstantiation(TypeUse genericType, ImmutableArray<TypeUse> typeArguments) =>
        genericType with { Arguments = [.. typeArguments] };

    public TypeUse GetGenericTypeParameter(GenericScope scope, int index) =>
        Parameter(scope.OfType, index, "`");

    public TypeUse GetGenericMethodParameter(GenericScope scope, int index) =>
        Parameter(scope.OfMethod, index, "``");

    public TypeUse GetSZArrayType(TypeUse elementType) => new(TypeForm.Array, "[]", [elementType], true);

    public TypeUse GetArrayType(TypeUse elementType, ArrayShape shape) => new(
        TypeForm.Array, $"[{string.Join(',', Enumerable.Repeat("0:", Math.Min(shape.Rank, 32)))}]",
        [elementType], true);

    public TypeUse GetByReferenceType(TypeUse elementType) => new(TypeForm.Reference, "@", [elementType]);

    public TypeUse GetPointerType(TypeUse elementType) => new(TypeForm.Pointer, "*", [elementType]);

    public TypeUse GetFunctionPointerType(MethodSignature<TypeUse> signature) =>
        GetPointerType(signature.ReturnType);

    public TypeUse GetModifiedType(TypeUse modifier, TypeUse unmodifiedType, bool isRequired) =>
        unmodifiedType;

    public TypeUse GetPinnedType(TypeUse elementType) => elementType;

    private static TypeUse Named(MetadataReader reader, EntityHandle handle, byte kind) =>
        TypeUse.Named(reader.NameOf(handle) ?? "", kind == (byte)SignatureTypeKind.Class);

    private static TypeUse Parameter(string[] names, int index, string mark) => index < names.Length
        ? new(TypeForm.Parameter, names[index], [], Position: mark + index)
        : TypeUse.Object;
}
