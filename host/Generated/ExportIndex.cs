using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tidelock.Generated
{
    /// <summary>
    /// The generated code of all loaded assemblies, by type. It loads a type only when asked for it, or for
    /// another in its part. Any thread may use it.
    /// </summary>
    internal static class ExportIndex
    {
        private static readonly Dictionary<string, Entry> ByKey = new Dictionary<string, Entry>();
        private static readonly HashSet<Type> Indexed = new HashSet<Type>();
        private static volatile int epoch = -1;

        public static bool IsEmpty
        {
            get
            {
                Update();
                lock (ByKey) return ByKey.Count == 0;
            }
        }

        /// <summary>Several assemblies may each export something of one type.</summary>
        public static List<Export> Of(Type type)
        {
            Update();
            Entry? entry;
            lock (ByKey) ByKey.TryGetValue(Keys.Of(type.ToString()), out entry);

            var exports = new List<Export>();
            for (; entry != null; entry = entry.Next)
            {
                // Another assembly may have a type of the same name.
                if (entry.Export.Type == type) exports.Add(entry.Export);
            }
            return exports;
        }

        private static void Update()
        {
            int current = Assemblies.Epoch;
            if (epoch == current) return;
            foreach (Assembly assembly in Assemblies.Loaded)
            {
                if (assembly.IsDynamic || Assemblies.IsLibrary(assembly)) continue;
                try
                {
                    foreach (object exports in assembly.GetCustomAttributes(typeof(ExportsAttribute), false))
                        Add((ExportsAttribute)exports);
                }
                catch (Exception exception) when (exception.IsLoadFailure())
                {
                    // Reading one attribute loads the types of all, and a stranger's may be absent.
                }
            }
            epoch = current;
        }

        private static void Add(ExportsAttribute exports)
        {
            lock (ByKey)
            {
                if (!Indexed.Add(exports.GetType())) return;
                for (int part = 0; exports.KeysOf(part) is string keys; part++)
                {
                    for (int i = 0; i < keys.Length; i += Keys.Length)
                    {
                        string key = keys.Substring(i, Keys.Length);
                        ByKey.TryGetValue(key, out Entry? next);
                        ByKey[key] = new Entry(exports, part, i / Keys.Length, next);
                    }
                }
            }
            foreach (ExportsAttribute referenced in exports.References()) Add(referenced);
        }

        private sealed class Entry
        {
            public readonly Entry? Next;
            private readonly ExportsAttribute exports;
            private readonly int part;
            private readonly int index;
            private volatile Export? export;

            public Entry(ExportsAttribute exports, int part, int index, Entry? next)
            {
                this.exports = exports;
                this.part = part;
                this.index = index;
                Next = next;
            }

            public Export Export => export ??= new Export(Roots.Reach(exports.NewPart(part)), index);
        }
    }
}
