using System;
using System.Reflection;
using Tidelock.Generated;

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
        public static readonly CodeSource Current = Choose(LuaCode.Settle());

        /// <summary>For a method that has no problem.</summary>
        public abstract Thunk MakeThunk(HostMethod method);

        /// <summary>
        /// Gives a maker of delegates that call a function, or of <see cref="TableBridge"/>s that implement
        /// an interface.
        /// </summary>
        public abstract Func<BridgeTarget, object> MakeBridgeFactory(HostType type);

        /// <summary>Where an instance field lies in a plain struct, or -1 to use its accessors.</summary>
        public abstract int OffsetOf(FieldInfo field);

        /// <summary>The address of a static field, or the offset of one in its object, or -1.</summary>
        public abstract long Locate(FieldInfo field);

        /// <summary>Gives back a type that a script has named, unless strict mode refuses it.</summary>
        public virtual Type Admit(Type type) => type;

        /// <summary>Whether a search for members is to pass over the ones that a class declares.</summary>
        public virtual bool Hides(Type type) => false;

        /// <summary>
        /// Whether a type's frames only join Lua to a member, and so are left out of traces.
        /// </summary>
        public static bool IsGlue(Type type) =>
            type.IsSubclassOf(typeof(TableBridge)) || type.IsSubclassOf(typeof(ExportPart))
                || type == typeof(RuntimeMethodHandle)
                || (type.Namespace == "System.Reflection" && !type.IsVisible);

        private static CodeSource Choose(CodeMode mode) =>
            mode == CodeMode.Automatic && AotPlatform.CanEmit ? new EmittedCode() : new GeneratedCode(mode);
    }
}
