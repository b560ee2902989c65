using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>The callbacks of an environment that is about to close. One thread uses it.</summary>
    internal sealed class Leftovers
    {
        private readonly List<(WeakReference Owner, string Text)> callbacks =
            new List<(WeakReference, string)>();

        /// <summary>Needs the gate.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Note(Host host)
        {
            var holders = new Dictionary<int, string>();
            var search = new HolderSearch(host, null);
            using (LuaTable types = host.CallMemory<LuaTable>("types"))
                types.ForEach((int id, bool _) => search.AddStatics(TypeRegistry.Get(id).Type));
            while (search.Next(out int reference, out var path))
                holders.TryAdd(reference, $", held by {path}");

            for (int reference = 0; reference < host.Owners.End; reference++)
            {
                LuaBase? owner = host.Owners.Find(reference);
                if (owner is not (BridgeTarget or LuaFunction) || owner.Reference == 0) continue;
                holders.TryGetValue(reference, out string? holder);
                string what = host.CallMemory<string?>("describe", owner) ?? "C function";
                callbacks.Add((new WeakReference(owner), what + holder));
            }
        }

        /// <summary>Those that outlive a collection, now that Lua holds nothing.</summary>
        public string[] List()
        {
            GC.Collect();
            var counts = new SortedDictionary<string, int>(StringComparer.Ordinal);
            foreach (var (owner, text) in callbacks)
            {
                if (owner.IsAlive) counts[text] = counts.TryGetValue(text, out int count) ? count + 1 : 1;
            }
            var lines = new List<string>();
            foreach (var (text, count) in counts) lines.Add(count > 1 ? $"{text} ({count} times)" : text);
            return lines.ToArray();
        }
    }
}
