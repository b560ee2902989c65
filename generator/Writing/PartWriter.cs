namespace Tidelock.Generator;

/// <summary>Writes the ExportPart of a few types.</summary>
internal sealed class PartWriter(SourceFile file, List<ExportedType> types, Report report)
{
    public void Write(string name)
    {
        file.Open($"sealed class {name} : ExportPart");
        List<List<List<Signature>>> groups = types.ConvertAll(ThunkWriter.Groups);
        WriteDescriptions(groups);
        WriteRoots();
        for (int i = 0; i < types.Count; i++)
        {
            var thunks = new ThunkWriter(file, types[i], report);
            for (int group = 0; group < groups[i].Count; group++)
                thunks.Write($"Run{i}_{group}", groups[i][group]);
        }
        if (types.Exists(type => type.Bridged != null)) WriteBridges();
        file.Close();
    }

    private static string KeysOf(List<Signature> members) =>
        Literals.OfKeys(members.Select(each => each.Key));

    private void WriteDescriptions(List<List<List<Signature>>> groups)
    {
        file.Open("public override void Describe(int type, Export export)");
        file.Open("switch (type)");
        for (int i = 0; i < types.Count; i++)
        {
            ExportedType type = types[i];
            file.Drop = reason =>
            {
                if (types.Remove(type)) report.Skip(type.Type, reason);
            };
            string keep = type.Needs.HasFlag(Need.Private) ? "KeepAll" : "Keep";
            string thunks = string.Concat(
                groups[i].Select((group, n) => $" export.Add({KeysOf(group)}, Run{i}_{n});"));
            string bridge = type.Bridged == null ? "" : $" export.AddBridge({KeysOf(type.Bridged)});";
            file.Line($"case {i}: export.{keep}(typeof({type.Type.InTypeOf()}));{thunks}{bridge} return;");
        }
        file.Drop = null;
        file.Close(2);
    }

    private void WriteRoots()
    {
        List<string> roots = types.SelectMany(type => type.Roots).Distinct().ToList();
        if (roots.Count == 0) return;
        file.Open("public override void Root()");
        foreach (string root in roots)
        {
            // The host boxes what it has no code for.
            file.Drop = _ => types.ForEach(type => type.Roots.Remove(root));
            file.Line($"Roots.{root}();");
        }
        file.Drop = null;
        file.Close();
    }

    private void WriteBridges()
    {
        var delegates = new DelegateWriter(report);
        List<(ExportedType Type, int Index)> bridged = types.Select((type, i) => (type, i)).Where(
            each => each.type.Bridged != null).ToList();
        Action<string> DropBridge(ExportedType type) => reason =>
        {
            if (type.Bridged != null) type.DropBridge(report, reason);
        };

        file.Open("public override object Implement(int type, Link link)");
        file.Open("switch (type)");
        foreach ((ExportedType type, int i) in bridged)
        {
            file.Drop = DropBridge(type);
            bool isDelegate = type.Type.TypeKind == TypeKind.Delegate;
            file.Line($"case {i}: return {(isDelegate ? delegates.Add(type) : $"new Table{i}(link)")};");
        }
        file.Drop = null;
        file.Line("default: return null;");
        file.Close(2);

        delegates.Write(file);
        foreach ((ExportedType type, int i) in bridged.Where(
            each => each.Type.Type.TypeKind == TypeKind.Interface))
        {
            file.Drop = DropBridge(type);
            new InterfaceWriter(file, type, $"Table{i}").Write();
        }
        file.Drop = null;
    }
}
