namespace Tidelock.Generator;

/// <summary>
/// Writes the targets of one part's delegates. Those whose frames are alike share a method.
/// </summary>
internal sealed class DelegateWriter(Report report)
{
    private readonly List<(string Result, string Tail, List<ExportedType> Users)> methods = [];

    /// <summary>Gives the expression that makes the delegate.</summary>
    public string Add(ExportedType type)
    {
        Signature invoke = type.Bridged![0];

        // A method that takes any object can stand for one that takes a particular class.
        string parameters = BridgeBody.Parameters(
            invoke.Parameters, each =>
                !each.IsByRef && each.Layout.Kind is Kind.Object or Kind.Open ? "object" : each.Layout.Name);
        string tail = $"({parameters}) {{ {BridgeBody.Of(invoke, "Call(f);")} }}";

        int index = methods.FindIndex(each => each.Result == invoke.Result.Name && each.Tail == tail);
        if (index < 0)
        {
            index = methods.Count;
            methods.Add((invoke.Result.Name, tail, []));
        }
        methods[index].Users.Add(type);
        return $"new {type.Type.InCode()}(new Functions(link).Invoke{index})";
    }

    public void Write(SourceFile file)
    {
        if (methods.Count == 0) return;
        file.Open("sealed class Functions : Bridge");
        file.Line("public Functions(Link link) : base(link) { }");
        for (int i = 0; i < methods.Count; i++)
        {
            (string result, string tail, List<ExportedType> users) = methods[i];
            file.Drop = reason => users.ForEach(type => type.DropBridge(report, reason));
            file.Line($"public {result} Invoke{i}{tail}");
        }
        file.Drop = null;
        file.Close();
    }
}
