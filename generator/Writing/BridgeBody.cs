namespace Tidelock.Generator;

/// <summary>Writes the body of one method that calls Lua: gate, frame, one native call, results.</summary>
internal static class BridgeBody
{
    // The size of the host's TwelveSlots.
    private const int FixedSlots = 12;

    /// <param name="method">Its parameters are called a0, a1 and so on.</param>
    /// <param name="call">The statement that crosses.</param>
    /// <param name="key">The name of a property, which goes in the frame before the arguments.</param>
    public static string Of(Signature method, string call, string? key = null)
    {
        var before = new List<string>();
        var after = new List<string>();
        Slots going = key == null ? 0 : Layout.ValueSlots, coming = method.Result.Slots;
        if (key != null) before.Add($"PutString(f, 0, {Literals.Of(key)});");
        if (method.Result.Kind != Kind.Void)
            after.Add($"var result = {method.Result.Read(0, isArgument: false)};");

        for (int i = 0; i < method.Parameters.Length; i++)
        {
            Parameter parameter = method.Parameters[i];
            Layout layout = parameter.Layout;
            if (parameter.IsInput)
            {
                before.Add(layout.IsWritableSpan
                    ? $"var loan{i} = Lend(f, {going}, a{i});"
                    : layout.Write(going, $"a{i}"));
                going += layout.Slots;
            }
            if (layout.IsWritableSpan) after.Add($"TakeBack(loan{i}, a{i});");
            if (!parameter.IsOutput) continue;
            after.Add($"a{i} = {layout.Read(coming, isArgument: false)};");
            coming += layout.Slots;
        }
        if (method.Result.Kind != Kind.Void) after.Add("return result;");

        string enter = going.Constant <= FixedSlots && coming.Constant <= FixedSlots
            ? "var memory = default(TwelveSlots); var f = Enter(ref memory.First);"
            : $"global::System.Span<long> memory = stackalloc long[FrameSize({going}, {coming})]; "
                + "var f = Enter(ref memory[0]);";
        string statements = string.Join(" ", [.. before, call, .. after]);
        return $"{enter} try {{ unchecked {{ {statements} }} }} finally {{ Exit(f); }}";
    }

    public static string Parameters(
        IEnumerable<Parameter> parameters, Func<Parameter, string>? typeOf = null) => string.Join(
        ", ", parameters.Select(
            (each, i) => $"{each.DeclaredModifier}{typeOf?.Invoke(each) ?? each.Layout.Name} a{i}"));
}
