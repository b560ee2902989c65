using System;
using System.Collections.Generic;
using Mono.Cecil;
using Tidelock.Woven;

namespace Tidelock.Weaver
{
    /// <summary>Weaves the marked methods of one type.</summary>
    internal sealed class TypeWeaver
    {
        private readonly HostMembers host;
        private readonly TypeDefinition type;

        // The slots have a class of their own, so that reading one needs no generic look-up and never runs a
        // static constructor.
        private readonly TypeDefinition slots;

        // Methods with one signature share a stub.
        private readonly Dictionary<string, MethodDefinition> stubs = new();

        public TypeWeaver(HostMembers host, TypeDefinition type)
        {
            this.host = host;
            this.type = type;
            string name = WovenNames.Prefix + "Slots" + host.Module.Types.Count;
            slots = new TypeDefinition(
                "", name, TypeAttributes.Abstract | TypeAttributes.Sealed, host.Module.TypeSystem.Object);
        }

        public static bool HoldsSlots(TypeReference type) =>
            type.Name.StartsWith(WovenNames.Prefix, StringComparison.Ordinal);

        public void Weave(IEnumerable<(MethodDefinition Method, Omit Flags)> methods)
        {
            host.Module.Types.Add(slots);
            type.CustomAttributes.Add(host.Attribute("Woven", type, slots));
            host.Module.Assembly.CustomAttributes.Add(host.Attribute("Woven", type, slots));
            foreach ((MethodDefinition method, Omit flags) in methods)
            {
                int number = slots.Fields.Count;
                var slot = new FieldDefinition(
                    WovenNames.Slot(number),
                    FieldAttributes.Assembly | FieldAttributes.Static,
                    host.Type("HotfixSlot"));
                slots.Fields.Add(slot);

                var added = new AddedMethods(host, method, number);
                StandInRole role = Roles.Of(method);
                MethodDefinition original = added.Original(slot, role);
                MethodDefinition? entry = method.HasGenericParameters || type.HasGenericParameters
                    ? added.GenericEntry(slot, original)
                    : null;
                if (!flags.HasFlag(Omit.BaseProxies)) added.BaseProxy();
                MethodReference enter = entry?.From(method) ?? host.Slot("Enter");
                SlotCheck.Add(method, slot, enter, StubFor(method, role, added).From(method), role);
            }
        }

        private MethodDefinition StubFor(MethodDefinition method, StandInRole role, AddedMethods added)
        {
            string signature = StubWriter.Signature(method, role);
            if (!method.HasGenericParameters && stubs.TryGetValue(signature, out var shared)) return shared;
            MethodDefinition stub = added.Declare("Call", MethodAttributes.Static, method.ReturnType.Bare());
            new StubWriter(host, method, role, stub).Write(added);
            if (!method.HasGenericParameters) stubs[signature] = stub;
            return stub;
        }
    }
}
