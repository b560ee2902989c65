using System;
using System.Runtime.InteropServices;

namespace Tidelock
{
    /// <summary>tl_Rule.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRule
    {
        public byte* Member;
        public int Type;
    }

    /// <summary>A sandbox's list as the core reads it while it opens. One thread uses it.</summary>
    internal sealed unsafe class NativeRules : IDisposable
    {
        /// <summary>Null if there is no sandbox.</summary>
        public readonly NativeRule* Items;
        public readonly int Count;

        public NativeRules(LuaSandbox? sandbox)
        {
            if (sandbox == null) return;
            Items = NativeHeap.New<NativeRule>(sandbox.Rules.Count);
            foreach ((Type type, string? member) in sandbox.Rules)
            {
                Items[Count++] =
                    new NativeRule { Type = TypeRegistry.Of(type).Id, Member = NativeHeap.NewText(member) };
            }
        }

        public void Dispose()
        {
            for (int i = 0; i < Count; i++) NativeHeap.Free(Items[i].Member);
            NativeHeap.Free(Items);
        }
    }
}
