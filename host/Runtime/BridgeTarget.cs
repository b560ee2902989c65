namespace Tidelock
{
    /// <summary>
    /// The reference behind the delegates made from one function, or the interfaces made from one table.
    /// They own it together. Making them needs the gate.
    /// </summary>
    internal sealed class BridgeTarget : LuaBase
    {
        // Most functions become only one type of delegate, so the first needs no node.
        private HostType? firstType;
        private object? first;
        private Bridge? others;

        public BridgeTarget(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>Always the same object for one type, so that a handler can be removed again.</summary>
        public object As(HostType type)
        {
            if (type == firstType) return first!;
            for (Bridge? bridge = others; bridge != null; bridge = bridge.Next)
            {
                if (bridge.Type == type) return bridge.Instance;
            }
            object made = type.BridgeFactory(this);
            if (firstType == null) (firstType, first) = (type, made);
            else others = new Bridge(type, made, others);
            return made;
        }

        private sealed class Bridge
        {
            public readonly HostType Type;
            public readonly object Instance;
            public readonly Bridge? Next;

            public Bridge(HostType type, object instance, Bridge? next)
            {
                Type = type;
                Instance = instance;
                Next = next;
            }
        }
    }
}
