using System.Collections.Generic;
using System.Reflection;
using Tidelock.Woven;

namespace Tidelock
{
    // The slots that this environment has filled. They keep it alive, so its patches last until it is
    // disposed.
    internal sealed partial class Host
    {
        // Slots are all that environments share.
        private static readonly object SlotOwners = new object();

        private readonly Dictionary<FieldInfo, HotfixSlot> filledSlots = new();

        /// <summary>Answers TL_ASK_PATCH.</summary>
        public bool Patch(HostMethod original, int reference)
        {
            LuaFunction? binder = reference > 0 ? new LuaFunction(this, reference) : null;
            FieldInfo field = WovenTypes.SlotOf(original);
            lock (SlotOwners)
            {
                bool isOurs = field.GetValue(null) is not HotfixSlot filled || filled.Host == this;
                if (!isOurs || reference < 0)
                {
                    binder?.Dispose();
                    return isOurs;
                }
                if (!filledSlots.TryGetValue(field, out var slot)) slot = new HotfixSlot(this, original);
                slot.Set(original, binder);
                if (slot.IsEmpty) filledSlots.Remove(field);
                else filledSlots[field] = slot;
                field.SetValue(null, slot.IsEmpty ? null : slot);
                return true;
            }
        }

        private void EmptySlots()
        {
            lock (SlotOwners)
            {
                foreach (FieldInfo field in filledSlots.Keys) field.SetValue(null, null);
            }
            filledSlots.Clear();
        }
    }
}
