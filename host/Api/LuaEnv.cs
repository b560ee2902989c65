using System;

namespace Tidelock
{
    /// <summary>
    /// A Lua state with its bindings to C#. Its creator owns it. Any thread may use it and the values that
    /// come from it; they take turns.
    /// </summary>
    public partial class LuaEnv : IDisposable
    {
        private readonly Host host;

        /// <summary>Opens an environment with the default options.</summary>
        public LuaEnv() : this(new LuaOptions())
        {
        }

        /// <summary>Opens an environment.</summary>
        public LuaEnv(LuaOptions options)
        {
            host = Host.Open(options ?? throw new ArgumentNullException(nameof(options)));
            Global = new LuaTable(host, (int)Builtin.Globals);
        }

        /// <summary>Finds the source of a module for <c>require</c>.</summary>
        /// <param name="filepath">
        /// The module's name. A loader may change it to the path that errors should show.
        /// </param>
        /// <returns>The source, or null to let the next loader try.</returns>
        public delegate byte[]? CustomLoader(ref string filepath);

        /// <summary>
        /// The table of globals. It lasts as long as the environment, so disposing it does nothing.
        /// </summary>
        public LuaTable Global { get; }

        /// <summary>How far the heap grows before Lua's next cycle, in percent.</summary>
        public int GcPause
        {
            get => (int)Gc(GcCommand.Pause, -1);
            set => Gc(GcCommand.Pause, value);
        }

        /// <summary>How fast Lua's collector works, relative to allocation.</summary>
        public int GcStepmul
        {
            get => (int)Gc(GcCommand.StepMul, -1);
            set => Gc(GcCommand.StepMul, value);
        }

        /// <summary>The size of Lua's heap, in bytes.</summary>
        public long MemoryBytes => Gc(GcCommand.Bytes);

        /// <summary>The size of Lua's heap, in kilobytes. The spelling is xLua's.</summary>
        public int Memroy => (int)(MemoryBytes / 1024);

        /// <summary>Runs a chunk.</summary>
        /// <param name="chunk">Lua source.</param>
        /// <param name="chunkName">Its name in error messages.</param>
        /// <param name="env">The table that its globals live in, or null for <see cref="Global"/>.</param>
        /// <returns>What it returns, with null for nil. Null if it returns nothing.</returns>
        /// <exception cref="LuaException">It does not compile, or it raises an error.</exception>
        public object[] DoString(string chunk, string chunkName = "chunk", LuaTable? env = null) =>
            Run(chunk, chunkName, env);

        /// <inheritdoc cref="DoString(string, string, LuaTable)"/>
        public object[] DoString(byte[] chunk, string chunkName = "chunk", LuaTable? env = null) =>
            Run(chunk, chunkName, env);

        /// <summary>Compiles a chunk without running it.</summary>
        /// <param name="chunk">Lua source.</param>
        /// <param name="chunkName">Its name in error messages.</param>
        /// <param name="env">The table that its globals live in, or null for <see cref="Global"/>.</param>
        /// <exception cref="LuaException">It does not compile.</exception>
        public LuaFunction LoadString(string chunk, string chunkName = "chunk", LuaTable? env = null) =>
            Load<LuaFunction>(chunk, chunkName, env);

        /// <inheritdoc cref="LoadString(string, string, LuaTable)"/>
        public LuaFunction LoadString(byte[] chunk, string chunkName = "chunk", LuaTable? env = null) =>
            Load<LuaFunction>(chunk, chunkName, env);

        /// <inheritdoc cref="LoadString(string, string, LuaTable)"/>
        /// <typeparam name="T">A delegate type, or <see cref="LuaFunction"/>.</typeparam>
        public T LoadString<T>(string chunk, string chunkName = "chunk", LuaTable? env = null) =>
            Load<T>(chunk, chunkName, env);

        /// <inheritdoc cref="LoadString{T}(string, string, LuaTable)"/>
        public T LoadString<T>(byte[] chunk, string chunkName = "chunk", LuaTable? env = null) =>
            Load<T>(chunk, chunkName, env);

        /// <summary>Adds a loader. <c>require</c> tries them in order, before <c>package.path</c>.</summary>
        public void AddLoader(CustomLoader loader)
        {
            if (loader == null) throw new ArgumentNullException(nameof(loader));
            UnderGate(() => host.Loaders.Add(loader));
        }

        /// <summary>Lets scripts require a module that is written in C.</summary>
        /// <param name="name">The module's name.</param>
        /// <param name="luaopen">
        /// The address of its native <c>luaopen_</c> function. Never a managed callback.
        /// </param>
        public void AddBuildin(string name, IntPtr luaopen)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            if (luaopen == IntPtr.Zero) throw new ArgumentNullException(nameof(luaopen));
            host.Call<string, IntPtr, Nothing>(Builtin.PreloadNative, name, luaopen);
        }

        /// <summary>Lets scripts require a module that C# makes.</summary>
        /// <param name="name">The module's name.</param>
        /// <param name="open">Makes the module when it is first required.</param>
        public void AddBuildin(string name, Func<object?> open)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            if (open == null) throw new ArgumentNullException(nameof(open));
            host.Call<string, object, Nothing>(Builtin.Preload, name, open);
        }

        /// <summary>Makes an empty table.</summary>
        public LuaTable NewTable() => host.Call<LuaTable>(Builtin.NewTable);

        /// <summary>Makes a coroutine, which starts the function when it is first resumed.</summary>
        public LuaThread NewThread(LuaFunction function) => host.Call<LuaFunction, LuaThread>(
            Builtin.NewThread, function ?? throw new ArgumentNullException(nameof(function)));

        /// <summary>
        /// Counts a frame, and runs the timers that are due and the awaits that have no context to resume on.
        /// It also releases what either side has finished with, as ordinary calls do.
        /// </summary>
        public void Tick() => Tick(TimeSpan.Zero);

        /// <summary>Whether a timer is set, or a coroutine waits for time to pass or for an awaiter.</summary>
        public bool HasPendingWork => host.Scheduler.HasPendingWork;

        /// <summary>Releases what either side has finished with, without counting a frame.</summary>
        public void GC() => host.Call<Nothing>(Builtin.Tick);

        /// <summary>Runs a full Lua collection, and lets go of exceptions that scripts have caught.</summary>
        public void FullGc()
        {
            UnderGate(() =>
            {
                host.Failures.Forget();
                host.Scratch.Trim();
            });

            // Only an outermost call can shrink the table of objects.
            Gc(GcCommand.Collect);
        }

        /// <summary>Stops Lua's collector until <see cref="RestartGc"/>.</summary>
        public void StopGc() => Gc(GcCommand.Stop);

        /// <summary>Lets Lua's collector run again.</summary>
        public void RestartGc() => Gc(GcCommand.Restart);

        /// <summary>Collects as if <paramref name="data"/> kilobytes had been allocated.</summary>
        /// <returns>Whether that ended a cycle.</returns>
        public bool GcStep(int data) => Gc(GcCommand.Step, data) != 0;

        /// <summary>
        /// Closes the environment. Inside a callback, that happens when the outermost call ends. Later calls,
        /// through tables, functions and delegates too, throw <see cref="ObjectDisposedException"/>.
        /// </summary>
        public void Dispose() => Dispose(true);

        /// <summary>Does the work of <see cref="Dispose()"/>, for a subclass to extend.</summary>
        /// <param name="dispose">False from a subclass's finalizer, when there is nothing to do.</param>
        public virtual void Dispose(bool dispose)
        {
            if (dispose) host.Dispose();
        }

        private object Source(object? chunk) => chunk is byte[] bytes && host.Front != null
            ? new ByteString(bytes)
            : chunk ?? throw new ArgumentNullException(nameof(chunk));

        private object[] Run(object chunk, string? chunkName, LuaTable? env) => LuaFunction.NullIfNone(
            host.CallValues(null, Builtin.DoString, new[] { Source(chunk), chunkName ?? "chunk", env }));

        private T Load<T>(object chunk, string? chunkName, LuaTable? env) =>
            host.Call<object, string, LuaTable?, T>(
                Builtin.LoadString, Source(chunk), chunkName ?? "chunk", env);

        private long Gc(GcCommand command, int argument = 0) =>
            host.Call<int, int, long>(Builtin.Gc, (int)command, argument);

        private void UnderGate(Action action)
        {
            host.Enter();
            try
            {
                action();
            }
            finally
            {
                host.Exit();
            }
        }
    }
}
