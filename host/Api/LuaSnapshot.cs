using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// What Lua's heap held at one moment, or how that changed between two. It keeps none of it alive, and
    /// can be used until its environment closes. Any thread may use it.
    /// </summary>
    public sealed class LuaSnapshot : IDisposable
    {
        private readonly LuaBase value;
        private LuaObjectGroup[]? groups;

        internal LuaSnapshot(object userdata) => value = (LuaBase)userdata;

        /// <summary>Likely leaks come first, and then what is largest, or has grown most.</summary>
        public IReadOnlyList<LuaObjectGroup> Groups => groups ??= ReadGroups();

        /// <summary>The groups that have changed since an earlier snapshot of the same environment.</summary>
        public LuaSnapshot Since(LuaSnapshot earlier) => new LuaSnapshot(value.Host.CallMemory<object>(
            "since", value, (earlier ?? throw new ArgumentNullException(nameof(earlier))).value));

        /// <summary>The report as one HTML page that needs no other file.</summary>
        public string ToHtml() => value.Host.CallMemory<string>("html", value);

        /// <summary>The report as text: the likely leaks, and the first groups.</summary>
        public override string ToString() => value.ToString();

        /// <summary>Frees the Lua memory that it takes.</summary>
        public void Dispose() => value.Dispose();

        private LuaObjectGroup[] ReadGroups()
        {
            using LuaTable rows = value.Host.CallMemory<LuaTable>("groups", value);
            var read = new LuaObjectGroup[rows.Length];
            for (int i = 0; i < read.Length; i++)
            {
                using LuaTable row = rows.Get<LuaTable>(i + 1);
                read[i] = new LuaObjectGroup(row);
            }
            return read;
        }
    }

    /// <summary>Objects of one sort that are held in one way. It never changes.</summary>
    public sealed class LuaObjectGroup
    {
        internal LuaObjectGroup(LuaTable row)
        {
            Path = row.Get<string>("path");
            What = row.Get<string>("what");
            Leak = row.Get<string?>("leak");
            Count = row.Get<long>("count");
            Bytes = row.Get<long>("bytes");
        }

        /// <summary>What holds them, such as <c>_G.hud.panels[*].view</c>.</summary>
        public string Path { get; }

        /// <summary>What they are, such as <c>table</c>, <c>function hud.lua:12</c> or a C# type.</summary>
        public string What { get; }

        /// <summary>The classic leak that this looks like, such as "listeners piling up", or null.</summary>
        public string? Leak { get; }

        /// <summary>How many there are; in a difference, how many more.</summary>
        public long Count { get; }

        /// <summary>Their own size in Lua's heap; in a difference, its growth.</summary>
        public long Bytes { get; }

        /// <summary>The count, the path and what they are.</summary>
        public override string ToString() => $"{Count} x {Path} -> {What}";
    }
}
