using System.Reflection;
using System.Reflection.Metadata;
using ParameterRow = System.Reflection.Metadata.Parameter;

namespace Tidelock.Tool;

/// <summary>A type in an assembly's metadata. Its members are read when they are first wanted.</summary>
internal sealed class ClrType
{
    private const string CompilerServices = "System.Runtime.CompilerServices.";

    private readonly MetadataReader metadata;
    private readonly TypeDefinition definition;
    private readonly XmlDocs docs;
    private readonly GenericScope scope;
    private ClrMember[]? members;

    public ClrType(MetadataReader metadata, TypeDefinition definition, string name, XmlDocs docs)
    {
        (this.metadata, this.definition, Name, this.docs) = (metadata, definition, name, docs);
        scope = new(NamesOf(definition.GetGenericParameters()), []);
        Base = definition.BaseType.IsNil ? null : Decode(definition.BaseType);
        Interfaces = [.. definition.GetInterfaceImplementations()
            .Select(each => Decode(metadata.GetInterfaceImplementation(each).Interface))];
    }

    public string Name { get; }
    public TypeUse? Base { get; }
    public TypeUse[] Interfaces { get; }

    public string[] TypeParameters => scope.OfType;
    public string Namespace => Name[..Math.Max(Name.LastIndexOf('.'), 0)];
    public bool IsInterface => definition.Attributes.HasFlag(TypeAttributes.Interface);
    public bool IsEnum => Base?.Name == "System.Enum";
    public bool IsStruct => Base?.Name == "System.ValueType" && Name != "System.Enum";
    public bool IsDelegate => Base?.Name == "System.MulticastDelegate";
    public Summary Summary => docs.Find($"T:{Name.Replace('+', '.')}");

    public ClrMember[] Members =>
        members ??= [.. Fields().Concat(Properties()).Concat(Events()).Concat(Methods())
            .Where(member => member.IsConstructor || LuaText.IsWord(member.Name))];

    private TypeUse Decode(EntityHandle handle) => TypeDecoder.Instance.Decode(metadata, handle, scope);

    private Summary Documented(char kind, string member) =>
        docs.Find($"{kind}:{Name.Replace('+', '.')}.{member}");

    private string[] NamesOf(GenericParameterHandleCollection parameters) => [.. parameters.Select(
        (each, index) =>
            LuaText.Variable(metadata.GetString(metadata.GetGenericParameter(each).Name), index))];

    private IEnumerable<ClrMember> Fields() =>
        from field in definition.GetFields().Select(metadata.GetFieldDefinition)
        where (field.Attributes & (FieldAttributes.FieldAccessMask | FieldAttributes.RTSpecialName))
            == FieldAttributes.Public
        let name = metadata.GetString(field.Name)
        select new ClrMember(
            MemberForm.Value, name, field.DecodeSignature(TypeDecoder.Instance, scope),
            field.Attributes.HasFlag(FieldAttributes.Static), Documented('F', name))
        { IsObsolete = IsObsolete(field.GetCustomAttributes()) };

    private IEnumerable<ClrMember> Properties()
    {
        foreach (var property in definition.GetProperties().Select(metadata.GetPropertyDefinition))
        {
            MethodDefinition[] accessors =
                [.. Public([property.GetAccessors().Getter, property.GetAccessors().Setter])];
            if (accessors.Length == 0)
                continue;
            string name = metadata.GetString(property.Name);
            MethodSignature<TypeUse> signature = property.DecodeSignature(TypeDecoder.Instance, scope);
            Summary summary = Documented('P', name + ParameterIds(signature));
            if (signature.ParameterTypes.IsEmpty)
                yield return new(
                    MemberForm.Value, name, signature.ReturnType, IsStatic(accessors[0]), summary)
                { IsObsolete = IsObsolete(property.GetCustomAttributes()) };
            foreach (MethodDefinition accessor in signature.ParameterTypes.IsEmpty ? [] : accessors)
                yield return Method(accessor) with { Summary = summary, IsIndexer = true };
        }
    }

    private IEnumerable<ClrMember> Events() =>
        from source in definition.GetEvents().Select(metadata.GetEventDefinition)
        from adder in Public([source.GetAccessors().Adder])
        let name = metadata.GetString(source.Name)
        select new ClrMember(
            MemberForm.Event, name, Decode(source.Type), IsStatic(adder), Documented('E', name))
        { IsObsolete = IsObsolete(source.GetCustomAttributes()) };

    private IEnumerable<ClrMember> Methods() =>
        from method in Public(definition.GetMethods())
        let name = metadata.GetString(method.Name)
        where !method.Attributes.HasFlag(MethodAttributes.SpecialName)
            || name.StartsWith("op_", StringComparison.Ordinal)
            || (name == ExportedType.Constructor && !definition.Attributes.HasFlag(TypeAttributes.Abstract))
        select Method(method);

    private ClrMember Method(MethodDefinition method)
    {
        string name = metadata.GetString(method.Name);
        string[] generics = NamesOf(method.GetGenericParameters());
        var signature = method.DecodeSignature(TypeDecoder.Instance, scope with { OfMethod = generics });
        ClrParameter[] parameters = [.. signature.ParameterTypes.Select(
            (type, index) => new ClrParameter(LuaText.Variable("", index), type, true, false, false, false))];
        foreach (ParameterRow row in method.GetParameters().Select(metadata.GetParameter))
        {
            if (row.SequenceNumber - 1 is var index and >= 0 && index < parameters.Length)
                parameters[index] = Describe(method, row, parameters[index].Type);
        }

        string arity = generics.Length > 0 ? $"``{generics.Length}" : "";
        Summary summary = Documented('M', name.Replace('.', '#') + arity + ParameterIds(signature));
        return new(MemberForm.Method, name, signature.ReturnType, IsStatic(method), summary)
        {
            Parameters = parameters,
            TypeParameters = generics,
            IsObsolete = IsObsolete(method.GetCustomAttributes()),
            IsExtension = parameters.Length > 0
                && Find(method.GetCustomAttributes(), CompilerServices + "ExtensionAttribute") is not null,
        };
    }

    private ClrParameter Describe(MethodDefinition method, ParameterRow row, TypeUse type)
    {
        bool isReference = type.Form == TypeForm.Reference;
        var direction = row.Attributes & (ParameterAttributes.In | ParameterAttributes.Out);
        bool isParams = Find(row.GetCustomAttributes(), "System.ParamArrayAttribute") is not null;
        bool mayBeNil = type.Dereferenced.IsNullable && !IsMarkedNotNull(method, row);
        return new(
            metadata.GetString(row.Name), type,
            IsArgument: !isReference || direction != ParameterAttributes.Out,
            IsResult: isReference && direction != ParameterAttributes.In,
            IsOptional: mayBeNil || row.Attributes.HasFlag(ParameterAttributes.Optional),
            IsParams: isParams && type.Form == TypeForm.Array);
    }

    // The compiler marks a parameter only where it differs from its method, and that from its type.
    private bool IsMarkedNotNull(MethodDefinition method, ParameterRow row)
    {
        const string Context = CompilerServices + "NullableContextAttribute";
        CustomAttribute? mark = Find(row.GetCustomAttributes(), CompilerServices + "NullableAttribute")
            ?? Find(method.GetCustomAttributes(), Context)
            ?? Find(definition.GetCustomAttributes(), Context);

        // After a prolog of two bytes comes one flag, or a count of four bytes and a flag for each part.
        return mark is { } found
            && metadata.GetBlobBytes(found.Value) is [_, _, 1, _, _] or [_, _, _, _, _, _, 1, ..];
    }

    private bool IsObsolete(CustomAttributeHandleCollection attributes) =>
        Find(attributes, "System.ObsoleteAttribute") is not null;

    private CustomAttribute? Find(CustomAttributeHandleCollection attributes, string name)
    {
        foreach (CustomAttribute attribute in attributes.Select(metadata.GetCustomAttribute))
        {
            EntityHandle type = attribute.Constructor.Kind == HandleKind.MemberReference
                ? metadata.GetMemberReference((MemberReferenceHandle)attribute.Constructor).Parent
                : metadata.GetMethodDefinition((MethodDefinitionHandle)attribute.Constructor)
                    .GetDeclaringType();
            if (metadata.NameOf(type) == name)
                return attribute;
        }
        return null;
    }

    private IEnumerable<MethodDefinition> Public(IEnumerable<MethodDefinitionHandle> methods) => methods
        .Where(handle => !handle.IsNil).Select(metadata.GetMethodDefinition)
        .Where(method => (method.Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.Public);

    private static bool IsStatic(MethodDefinition method) =>
        method.Attributes.HasFlag(MethodAttributes.Static);

    private static string ParameterIds(MethodSignature<TypeUse> signature) => signature.ParameterTypes.IsEmpty
        ? ""
        : $"({string.Join(',', signature.ParameterTypes.Select(each => each.Id))})";
}
