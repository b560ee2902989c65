// What the host and the weaver agree on. Both compile this file.
using System;

namespace Tidelock.Woven
{
    internal static class WovenNames
    {
        /// <summary>Starts the name of all that the weaver adds. C# cannot spell it.</summary>
        public const string Prefix = "<Hotfix>";

        /// <summary>The size of a HotfixFrame.</summary>
        public const int FixedSlots = 24;

        public static string Slot(int number) => "Slot" + number;
    }

    /// <summary>What a stand-in runs, and how the patch of its method is called.</summary>
    [Flags]
    internal enum StandInRole
    {
        /// <summary>The method's own body, past any patch.</summary>
        Original = 0,

        /// <summary>A struct's `this` is passed as a `ref` parameter is.</summary>
        ChangesSelf = 1 << 0,

        /// <summary>
        /// A constructor or finalizer, whose body always runs. The stand-in does nothing, and the patch takes
        /// every argument by value.
        /// </summary>
        Observer = 1 << 1,

        /// <summary>An `async void` method, whose patch is called as if it returned a Task.</summary>
        AsyncVoid = 1 << 2,

        /// <summary>
        /// Likewise, an async method that returns a kind of task with a builder of its own.
        /// </summary>
        TaskLike = 1 << 3,

        /// <summary>It returns what an iterator may. An `out` table carries a generator instead.</summary>
        Iterator = 1 << 4,

        /// <summary>Instead of all that: the body that the method overrides. It has no slot.</summary>
        Base = 1 << 5,
    }
}
