using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// The reference behind the delegates made from one function, or the interfaces made from one table.
    /// They own it together. Making them needs the gate.
    /// </summary>
    internal sealed class BridgeTarget : LuaBase
    {
        private static readonly Dictionary<HostType, Func<BridgeTarget, object>> Factories =
            new Dictionary<HostType, Func<BridgeTarget, object>>();

        private Bridge? bridges;

        public BridgeTarget(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>Always the same object for one type, so that a handler can be removed again.</summary>
        public object As(HostType type)
        {
            for (Bridge? bridge = bridges; bridge != null; bridge = bridge.Next)
            {
                if (bridge.Type == type) return bridge.Instance;
            }
            bridges = new Bridge(type, FactoryOf(type)(this), bridges);
            return bridges.Instance;
        }

        private static Func<BridgeTarget, object> FactoryOf(HostType type)
        {
            lock (Factories)
            {
                if (Factories.TryGetValue(type, out var known)) return known;
            }
            var factory = CodeSource.Current.MakeBridgeFactory(type);
            lock (Factories) return Factories[type] = factory;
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
