using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// The host's side of one environment. Its <see cref="LuaEnv"/>, wrappers and bridges keep it alive, and
    /// it closes itself if they are all forgotten. Its parts need the gate unless they say otherwise.
    /// </summary>
    internal sealed unsafe partial class Host
    {
        public readonly Scratch Scratch;
        public readonly TextCache Text;
        public readonly DropQueue Dropped;
        public readonly Requests Requests;
        public readonly OwnerTable Owners = new OwnerTable();
        public readonly Lifetimes Lifetimes;
        public readonly Failures Failures = new Failures();
        public readonly List<LuaEnv.CustomLoader> Loaders = new List<LuaEnv.CustomLoader>();
        public readonly Action<string> Print;
        public readonly Watchdog? Watchdog;

        /// <summary>Null in the default dialect.</summary>
        public readonly Front? Front;
        public readonly Scheduler Scheduler;

        public ObjectTable Objects;
        public void* Env;

        /// <summary>The process's thunks as last seen, which spares the dispatcher a static read.</summary>
        public Thunk?[] Thunks = Array.Empty<Thunk?>();

        /// <summary>
        /// Set while the finalizer closes it, when users' objects may have been finalized too.
        /// </summary>
        public bool IsAbandoned;

        private readonly Shared* shared;
        private readonly Anchor anchor;
        private ProfileTimer? profileTimer;

        private Host(LuaOptions options)
        {
            lockTimeout = options.LockTimeout;
            Print = options.Print;
            Front = Front.Open(this, options);
            shared = NativeHeap.New<Shared>();
            if (options.TimeLimit > TimeSpan.Zero) Watchdog = Watchdog.Start(shared, options.TimeLimit);
            Scratch = new Scratch(shared, options.SubstituteInvalidText);
            Text = new TextCache(shared, Scratch);
            Dropped = new DropQueue(shared);
            Objects = new ObjectTable(shared);
            Requests = new Requests(this);
            Scheduler = new Scheduler(this, options);
            Lifetimes = new Lifetimes(this, shared, options);
            anchor = new Anchor(this);
            Assemblies.Watch(shared);
            OpenGate();
        }

        ~Host()
        {
            // Mono finalizes even live objects as it exits, so the gate may be held.
            EndLoan();
            if (!TryTake()) return;
            IsAbandoned = true;
            Thunks = Array.Empty<Thunk?>();
            Close();
        }

        public static Host Open(LuaOptions options)
        {
            Core.Require(options);
            using var rules = new NativeRules(options.Sandbox);
            var host = new Host(options);
            var native = new NativeOptions
            {
                Dispatch = Dispatcher.Address,
                Host = host.anchor.Pointer,
                Shared = host.shared,
                MemoryLimit = options.MemoryLimit,
                TimeLimit = (long)Math.Ceiling(options.TimeLimit.TotalMilliseconds),
                Rules = rules.Items,
                RuleCount = rules.Count,
                Flags = (options.SubstituteInvalidText ? NativeOptions.SubstituteText : 0)
                    | (AotPlatform.CanEmit ? 0 : NativeOptions.Stripped)
                    | (host.Front?.Option ?? 0),
            };
            host.Enter();
            host.Env = Core.Open(options.Engine, &native);
            host.Exit();
            if (host.Env != null) return host.Front == null ? host : Front.CheckStarted(host);

            host.Dispose();
            throw new LuaException(options.MemoryLimit > 0
                ? $"not enough memory to start Lua within a MemoryLimit of {options.MemoryLimit} bytes"
                : "not enough memory to start Lua");
        }

        /// <summary>The exception for the failure that the core left in a frame.</summary>
        public LuaException Failure(long* frame) => Failures.Read(this, (Failure*)frame);

        public void SetSampling(bool isOn)
        {
            profileTimer?.Stop();
            profileTimer = isOn ? new ProfileTimer(shared) : null;
        }

        // Runs in place of the outermost exit. Lua's finalizers may still call C#, and C# may call back.
        private void Close()
        {
            if (Env != null) Core.Close(Env);
            Env = null;
            EmptySlots();

            Watchdog?.Stop();
            SetSampling(false);
            Assemblies.Unwatch(shared);
            Dropped.Close();
            Requests.Free();
            Objects.Free();
            Owners.Free();
            Scratch.Free();
            NativeHeap.Free(shared);
            Loaders.Clear();
            Failures.Forget();
            anchor.Free();
            CloseGate();
            GC.SuppressFinalize(this);
        }
    }
}
