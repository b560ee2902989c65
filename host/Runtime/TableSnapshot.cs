using System;
using System.Buffers;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// The entries that a table had whose keys are of one type. Whoever takes it owns it, on any thread.
    /// </summary>
    internal readonly unsafe struct TableSnapshot<TKey, TValue> : IDisposable
    {
        public readonly TKey[] Keys;
        public readonly TValue[] Values;
        public readonly int Count;
        private readonly bool isRented;

        private TableSnapshot(TKey[] keys, TValue[] values, int count, bool isRented)
        {
            Keys = keys;
            Values = values;
            Count = count;
            this.isRented = isRented;
        }

        public static TableSnapshot<TKey, TValue> Of(LuaTable table) => TryQuickly(table) ?? Convert(table);

        public void Dispose()
        {
            if (!isRented) return;
            Return(Keys);
            Return(Values);
        }

        private static TableSnapshot<TKey, TValue>? TryQuickly(LuaTable table)
        {
            Host host = table.Host;
            Codec<TKey> key = Codec<TKey>.Instance;
            Codec<TValue> value = Codec<TValue>.Instance;
            host.Enter();
            try
            {
                Value run;
                if (!Core.TryEntries(host.Env, table.LiveReference, key.Type.Id, value.Type.Id, &run))
                    return null;
                TKey[] keys = ArrayPool<TKey>.Shared.Rent(run.Count);
                TValue[] values = ArrayPool<TValue>.Shared.Rent(run.Count);
                int stride = key.Type.Slots + value.Type.Slots;
                key.ReadRun(host, (long*)run.As, stride, keys, run.Count);
                value.ReadRun(host, (long*)run.As + key.Type.Slots, stride, values, run.Count);
                return new TableSnapshot<TKey, TValue>(keys, values, run.Count, isRented: true);
            }
            finally
            {
                host.Exit();
            }
        }

        private static TableSnapshot<TKey, TValue> Convert(LuaTable table)
        {
            object[] arguments = { table, Codec<TKey>.Instance.Type.Id };
            Type[] types = { typeof(TKey[]), typeof(TValue[]) };
            try
            {
                object[] lists = table.Host.CallValues(null, Builtin.Entries, arguments, types);
                var keys = (TKey[])lists[0];
                var values = (TValue[])lists[1];
                return new TableSnapshot<TKey, TValue>(keys, values, keys.Length, isRented: false);
            }
            catch (LuaException)
            {
                // That names a place in the snapshot. The same read of the table names the key.
                foreach (TKey key in table.GetKeys<TKey>()) table.Get<TKey, TValue>(key);
                throw;
            }
        }

        private void Return<T>(T[] items)
        {
            if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) Array.Clear(items, 0, Count);
            ArrayPool<T>.Shared.Return(items);
        }
    }
}
