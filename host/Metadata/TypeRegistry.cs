using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>The types that any environment of this process has met. Any thread may use it.</summary>
    internal static class TypeRegistry
    {
        private const int RecentBits = 9;

        private static readonly HostType?[] Recent = new HostType?[1 << RecentBits];
        private static readonly Registry<Type, HostType> All = WithFixedTypes();

        public static HostType Get(int id) => All[id];

        public static HostType Get(Kind kind) => All[(int)kind];

        public static HostType Of(Type type) => All.Find(type) ?? All.Add(type, HostType.Classify(type));

        /// <summary>The run-time type of an object, with no lock in the common case.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static HostType OfInstance(object instance)
        {
            Type type = instance.GetType();
            uint index = (uint)(long)type.TypeHandle.Value * 0x9E3779B9 >> (32 - RecentBits);
            HostType? recent = Recent[index];
            return recent != null && (object)recent.Type == type ? recent : Recent[index] = Of(type);
        }

        private static Registry<Type, HostType> WithFixedTypes()
        {
            // In the order of their kinds, which are their ids.
            Type[] types =
            {
                typeof(void), typeof(bool), typeof(sbyte), typeof(byte), typeof(short), typeof(ushort),
                typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(IntPtr), typeof(UIntPtr),
                typeof(char), typeof(float), typeof(double), typeof(decimal), typeof(string), typeof(byte[]),
                typeof(object), typeof(Type), typeof(LuaTable), typeof(LuaFunction), typeof(LuaThread),
            };
            var registry = new Registry<Type, HostType>(firstId: 0);
            for (int id = 0; id < types.Length; id++)
            {
                int size = (Kind)id == Kind.Decimal ? sizeof(decimal) : 0;
                registry.Add(types[id], new HostType(types[id], (Kind)id, size: size));
            }
            return registry;
        }
    }
}
