using System;

namespace Tidelock
{
    /// <summary>
    /// Finds bridge targets by reference, without keeping them alive. A host owns it, and it needs the gate.
    /// </summary>
    internal sealed class BridgeTable
    {
        // The core reuses numbers, and says when one is new, so entries are overwritten and never cleared.
        private WeakReference<BridgeTarget>?[] targets = Array.Empty<WeakReference<BridgeTarget>?>();

        /// <summary>Takes ownership of a new reference.</summary>
        public BridgeTarget Add(Host host, int reference)
        {
            var target = new BridgeTarget(host, reference);
            if (reference >= targets.Length) Array.Resize(ref targets, reference * 2);
            if (targets[reference] is { } weak) weak.SetTarget(target);
            else targets[reference] = new WeakReference<BridgeTarget>(target);
            return target;
        }

        /// <summary>Null if it has been collected.</summary>
        public BridgeTarget? Find(int reference) =>
            reference < targets.Length && targets[reference] is { } weak && weak.TryGetTarget(out var target)
                ? target
                : null;
    }
}
