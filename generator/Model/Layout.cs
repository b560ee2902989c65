namespace Tidelock.Generator;

/// <summary>The ways in which a value lies in a frame.</summary>
internal enum Kind
{
    Void, Bool, Integer, Real, Pointer, Plain, Boxed, Nullable, String, Bytes, Open, Object, Span,
}

/// <summary>A number of slots. Only the runtime knows the size of a struct, so it is an expression.</summary>
internal readonly struct Slots(int count, string? ofStructs = null)
{
    private readonly int count = count;
    private readonly string? ofStructs = ofStructs;

    public int? Constant => ofStructs == null ? count : null;

    public static implicit operator Slots(int count) => new(count);

    public static Slots operator +(Slots a, Slots b) =>
        new(a.count + b.count, a.ofStructs == null || b.ofStructs == null
        ? a.ofStructs ?? b.ofStructs
        : $"{a.ofStructs} + {b.ofStructs}");

    public override string ToString() =>
        ofStructs == null ? $"{count}" : count == 0 ? ofStructs : $"{count} + {ofStructs}";
}

/// <summary>
/// How a type lies in the frame `f`, and the calls to the host's Frames that read and write it.
/// </summary>
internal sealed class Layout
{
    public const int ValueSlots = 3;

    public Layout(ITypeSymbol type)
    {
        Type = type;
        Name = type.InCode();
        Kind = KindOf(type);
        if (Kind is Kind.Nullable or Kind.Span) Inner = new Layout(((INamedTypeSymbol)type).TypeArguments[0]);
    }

    public ITypeSymbol Type { get; }

    public string Name { get; }

    public Kind Kind { get; }

    /// <summary>A nullable's value or a span's element.</summary>
    public Layout? Inner { get; }

    /// <summary>As far as the compiler can tell. A key says so, in case the runtime disagrees.</summary>
    public bool IsPlain => Kind is Kind.Plain or Kind.Pointer || (Kind == Kind.Nullable && Inner!.IsPlain);

    public bool IsWritableSpan => Kind == Kind.Span && Type.Name == "Span";

    public Slots Slots => Kind switch
    {
        Kind.Void => 0,
        Kind.Bool or Kind.Integer or Kind.Real or Kind.Pointer => 1,
        Kind.Plain => new Slots(0, $"SlotsOf<{Name}>()"),
        Kind.Nullable => 1 + Inner!.Slots,
        _ => ValueSlots,
    };

    public static bool IsSpan(ITypeSymbol type) =>
        type.Is("System.Span`1") || type.Is("System.ReadOnlySpan`1");

    public static Kind KindOf(ITypeSymbol type) => type.OriginalDefinition.SpecialType switch
    {
        SpecialType.System_Void => Kind.Void,
        SpecialType.System_Boolean => Kind.Bool,
        (>= SpecialType.System_Char and <= SpecialType.System_UInt64)
            or SpecialType.System_IntPtr or SpecialType.System_UIntPtr => Kind.Integer,
        SpecialType.System_Single or SpecialType.System_Double => Kind.Real,
        SpecialType.System_String => Kind.String,
        SpecialType.System_Nullable_T => Kind.Nullable,
        SpecialType.System_Object or SpecialType.System_ValueType or SpecialType.System_Enum => Kind.Open,
        _ when type.TypeKind == TypeKind.Pointer => Kind.Pointer,
        _ when type.TypeKind == TypeKind.Enum => Kind.Integer,
        _ when type.IsValueType => IsSpan(type) ? Kind.Span : type.IsUnmanagedType ? Kind.Plain : Kind.Boxed,
        _ when type is IArrayTypeSymbol { Rank: 1, ElementType.SpecialType: SpecialType.System_Byte } =>
            Kind.Bytes,
        _ when type.TypeKind is TypeKind.Interface or TypeKind.Dynamic => Kind.Open,
        _ => type.Lineage().Any(level => level.Is("Tidelock.LuaBase")) ? Kind.Open : Kind.Object,
    };

    /// <summary>An expression of exactly this type. Only an argument may look at Lua's own memory.</summary>
    public string Read(Slots slot, bool isArgument) => (Kind, (Inner ?? this).Type.SpecialType) switch
    {
        (Kind.Bool, _) => $"GetBool(f, {slot})",
        (Kind.Integer, SpecialType.System_Int32) => $"GetInt(f, {slot})",
        (Kind.Integer, SpecialType.System_UIntPtr) => $"({Name})(ulong)GetLong(f, {slot})",
        (Kind.Integer or Kind.Pointer, _) => $"({Name})GetLong(f, {slot})",
        (Kind.Real, SpecialType.System_Single) => $"GetFloat(f, {slot})",
        (Kind.Real, _) => $"GetDouble(f, {slot})",
        (Kind.String, _) => $"GetString(f, {slot})",
        (Kind.Nullable, _) =>
            $"(GetBool(f, {slot}) ? new {Name}({Inner!.Read(slot + 1, false)}) : default({Name}))",
        (Kind.Span, _) when IsWritableSpan => $"GetSpan<{Inner!.Name}>(f, {slot})",
        (Kind.Span, SpecialType.System_Byte) when isArgument => $"ViewBytes(f, {slot})",
        (Kind.Span, SpecialType.System_Char) => $"GetChars(f, {slot})",
        (Kind.Span, _) => $"GetReadOnly<{Inner!.Name}>(f, {slot})",
        (Kind.Open, _) when Name == "object" => $"GetAny(f, {slot})",
        (Kind.Bytes, _) => $"GetObject<{Name}>(f, {slot})",
        _ => $"Get{Kind}<{Name}>(f, {slot})",
    };

    /// <summary>A statement that evaluates <paramref name="value"/> once. Not for a writable span.</summary>
    public string Write(Slots slot, string value) => (Kind, (Inner ?? this).Type.SpecialType) switch
    {
        (Kind.Void, _) => $"{value};",
        (Kind.Integer, SpecialType.System_UIntPtr) => $"PutLong(f, {slot}, (long)(ulong)({value}));",
        (Kind.Integer or Kind.Pointer, _) => $"PutLong(f, {slot}, (long)({value}));",
        (Kind.Real, _) => $"PutDouble(f, {slot}, {value});",
        (Kind.Nullable, _) => $"{{ var n = {value}; PutBool(f, {slot}, n.HasValue); "
            + $"if (n.HasValue) {Inner!.Write(slot + 1, "n.GetValueOrDefault()")} }}",
        (Kind.Span, SpecialType.System_Byte) => $"PutBytes(f, {slot}, {value});",
        (Kind.Span, SpecialType.System_Char) => $"PutChars(f, {slot}, {value});",
        (Kind.Span, _) => $"PutCopy(f, {slot}, {value});",
        (Kind.Bytes, _) => $"PutByteArray(f, {slot}, {value});",
        (Kind.Open, _) when Name == "object" => $"PutAny(f, {slot}, (object)({value}));",
        _ => $"Put{Kind}(f, {slot}, {value});",
    };
}
