// What each side may ask of the other, in the order of tidelock.h.
using System;

namespace Tidelock
{
    [Flags]
    internal enum FindFlags
    {
        None = 0,
        Static = 1 << 0,
        Private = 1 << 1,
        Extensions = 1 << 2,
        Bodies = 1 << 3,
        Marked = 1 << 8,
        Woven = 1 << 4,
    }

    internal enum Request
    {
        Type = 1,
        Method,
        Member,
        Names,
        TypeNamed,
        TypeSpelled,
        Namespace,
        Assignable,
        GenericType,
        GenericMethod,
        Inference,
        TypeObject,
        TypeOf,
        MethodOf,
        Bridge,
        Cursor,
        Build,
        Release,
        Dropped,
        HeapSize,
        Destroyed,
        ShrinkObjects,
        ShrinkReferences,
        Cycles,
        Holding,
        Module,
        LoadAssembly,
        Print,
        Relatives,
        Place,
        Weaving,
        Patch,
        Clock,
        Continuation,
        NewJob,
        EndJob,
        Sampling,
    }

    internal enum Search
    {
        Begin,
        Statics,
        Object,
        Held,
        On,
        End,
    }

    /// <summary>
    /// tl_Builtin. Errors show these names, so some are those of the methods that use them.
    /// </summary>
    internal enum Builtin
    {
        None,
        Globals,
        LoadString, // TL_DO_LOAD
        DoString, // TL_DO_RUN
        Cast, // TL_DO_IDENTITY
        ToString,
        Address,
        NewTable,
        Length,
        Contains,
        Entries,
        GetInPath,
        SetInPath,
        SetMetaTable,
        SetEnv,
        NewThread,
        Resume,
        ThreadStatus,
        Preload,
        PreloadNative,
        Reload,
        Names,
        Spelling,
        Gc,
        Memory,
        Profile,
        Tick,
        Wake,
        Step,
        RunTimer,
        HasTimers,
        DoStringAsync, // TL_DO_RUN_JOB
        End,
    }

    internal enum GcCommand
    {
        Collect,
        Stop,
        Restart,
        Step,
        Bytes,
        Pause,
        StepMul,
    }

    /// <summary>tl_Options.</summary>
    internal unsafe struct NativeOptions
    {
        public const int SubstituteText = 1 << 0;
        public const int Stripped = 1 << 8;

        public IntPtr Dispatch;
        public IntPtr Host;
        public Shared* Shared;
        public long MemoryLimit;
        public long TimeLimit;
        public NativeRule* Rules;
        public int RuleCount;
        public int Flags;
    }
}
