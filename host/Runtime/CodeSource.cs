using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>Reads a method's arguments from a frame, runs it, and writes its results.</summary>
    internal unsafe delegate void Thunk(Host host, long* frame);

    /// <summary>
    /// Supplies all the code that is particular to a user's member or type. Callers keep what it gives.
    /// Any thread may use it.
    /// </summary>
    internal abstract class CodeSource
    {
        public static readonly CodeSource Current = new EmittedCode();

        /// <summary>For a method that has no problem.</summary>
        public abstract Thunk MakeThunk(HostMethod method);

        /// <summary>
        /// Gives a maker of delegates that call a function, or of <see cref="TableBridge"/>s that implement
        /// an interface.
        /// </summary>
        public abstract Func<BridgeTarget, object> MakeBridgeFactory(HostType type);

        /// <summary>Where an instance field lies in a plain struct.</summary>
        public abstract int OffsetOf(FieldInfo field);
    }
}
