using System;

namespace Tidelock.ToLua
{
    /// <summary>What <see cref="LuaState.LuaGC"/> does.</summary>
    public enum LuaGCOptions
    {
        /// <summary>Stops the collector.</summary>
        LUA_GCSTOP = 0,

        /// <summary>Lets it run again.</summary>
        LUA_GCRESTART = 1,

        /// <summary>Runs a full collection.</summary>
        LUA_GCCOLLECT = 2,

        /// <summary>Gives the size of the heap in kilobytes.</summary>
        LUA_GCCOUNT = 3,

        /// <summary>Takes a step, and gives 1 if that ended a cycle.</summary>
        LUA_GCSTEP = 5,
    }

    /// <summary>
    /// An environment in the ToLua dialect, with ToLua's methods. Its creator owns it. It runs on LuaJIT
    /// unless it is given other options.
    /// </summary>
    public partial class LuaState : IDisposable
    {
        private LuaFunction? update, lateUpdate, fixedUpdate;

        /// <summary>Opens a state with the options of <see cref="NewOptions"/>.</summary>
        public LuaState() : this(NewOptions())
        {
        }

        /// <summary>Opens a state. Its dialect is ToLua whatever the options say.</summary>
        public LuaState(LuaOptions options)
        {
            Env = new LuaEnv(
                (options ?? throw new ArgumentNullException(nameof(options))).In(LuaDialect.ToLua));
            Front = ToLuaFront.Of(Env.Global);
            Front.State = this;
            Env.AddLoader((ref string name) => LuaFileUtils.Instance.ReadFile(name = name.Replace('.', '/')));
        }

        /// <summary>Makes the options of each state that is given none.</summary>
        public static Func<LuaOptions> NewOptions { get; set; } = PlainOptions;

        /// <summary>The environment, for all that ToLua's own API lacks.</summary>
        public LuaEnv Env { get; }

        /// <summary>Accepted and not used: <see cref="Env"/> has the tools for finding leaks.</summary>
        public bool LogGC { get; set; }

        /// <summary>Runs when the state is disposed, before it closes.</summary>
        public Action? OnDestroy { get; set; }

        internal ToLuaFront Front { get; }

        /// <summary>
        /// The value at a path such as <c>"a.b.c"</c>. Writing makes the tables on the way.
        /// </summary>
        public object? this[string fullPath]
        {
            get => Env.Global.GetInPath<object>(fullPath);
            set
            {
                NewTable(fullPath.Substring(0, Math.Max(fullPath.LastIndexOf('.'), 0)));
                Env.Global.SetInPath(fullPath, value);
            }
        }

        /// <summary>LuaJIT, printing to the <see cref="Debugger"/>.</summary>
        public static LuaOptions PlainOptions() =>
            new LuaOptions { Engine = LuaEngine.LuaJit, Print = line => Debugger.Log(line) };

        /// <summary>Takes hold of the frame functions, so that a script may reuse their names.</summary>
        public void Start()
        {
            update ??= GetFunction("Update");
            lateUpdate ??= GetFunction("LateUpdate");
            fixedUpdate ??= GetFunction("FixedUpdate");
        }

        /// <summary>Runs a chunk.</summary>
        public void DoString(string chunk, string chunkName = "LuaState.cs") =>
            DoString<Nothing>(chunk, chunkName);

        /// <summary>Runs a chunk for its first result.</summary>
        public T DoString<T>(string chunk, string chunkName = "LuaState.cs") =>
            Run<T>(Env.LoadString(chunk, "@" + chunkName));

        /// <summary>Runs a script that <see cref="LuaFileUtils.Instance"/> finds.</summary>
        public void DoFile(string fileName) => DoFile<Nothing>(fileName);

        /// <inheritdoc cref="DoFile(string)"/>
        public T DoFile<T>(string fileName)
        {
            LuaFileUtils files = LuaFileUtils.Instance;
            byte[] source = files.ReadFile(fileName)
                ?? throw new LuaException($"cannot open {fileName}{files.FindFileError(fileName)}");
            return Run<T>(Env.LoadString(source, "@" + fileName));
        }

        /// <summary>Loads a module, unless it has been.</summary>
        public void Require(string fileName) => Require<Nothing>(fileName);

        /// <inheritdoc cref="Require(string)"/>
        public T Require<T>(string fileName) => Front.Ask<string, T>("require", fileName);

        /// <summary>Runs a module again from the start.</summary>
        public void ReLoad(string moduleFileName) => Front.Ask<string, Nothing>("reimport", moduleFileName);

        /// <summary>Has scripts looked for in a folder.</summary>
        public void AddSearchPath(string fullPath) =>
            LuaFileUtils.Instance.AddSearchPath(PatternFor(fullPath));

        /// <summary>Undoes <see cref="AddSearchPath"/>. The spelling is ToLua's.</summary>
        public void RemoveSeachPath(string fullPath) =>
            LuaFileUtils.Instance.RemoveSearchPath(PatternFor(fullPath));

        /// <summary>The function at a path such as <c>"a.b"</c>, or null.</summary>
        public LuaFunction? GetFunction(string name, bool beLogMiss = true)
        {
            var function = this[name] as LuaFunction;
            if (function is null && beLogMiss) Debugger.LogWarning("Lua has no function {0}", name);
            return function;
        }

        /// <summary>The table at a path such as <c>"a.b"</c>, or null for nil.</summary>
        public LuaTable? GetTable(string fullPath, bool beLogMiss = true)
        {
            LuaTable? table = Env.Global.GetInPath<LuaTable?>(fullPath);
            if (table is null && beLogMiss) Debugger.LogWarning("Lua has no table {0}", fullPath);
            return table;
        }

        /// <summary>Makes each table on a path that is missing.</summary>
        public void NewTable(string fullPath) => Front.Ask<string, Nothing>("make_path", fullPath);

        /// <summary>Makes an empty table. The sizes are not used.</summary>
        public LuaTable NewTable(int narr = 0, int nrec = 0) => (LuaTable)Env.NewTable();

        /// <summary>Advances <c>Time</c>, and runs <c>UpdateBeat</c> and its timers.</summary>
        public void LuaUpdate(float deltaTime, float unscaledDeltaTime) =>
            Started(update).Call(deltaTime, unscaledDeltaTime);

        /// <summary>Runs <c>LateUpdateBeat</c> and the coroutines that are due, and ends the frame.</summary>
        public void LuaLateUpdate() => Started(lateUpdate).Call();

        /// <summary>Runs <c>FixedUpdateBeat</c>.</summary>
        public void LuaFixedUpdate(float fixedDeltaTime) => Started(fixedUpdate).Call(fixedDeltaTime);

        /// <summary>Releases what either side has finished with. Always 0.</summary>
        public int Collect()
        {
            Env.Tick();
            return 0;
        }

        /// <inheritdoc cref="Collect"/>
        public void StepCollect() => Collect();

        /// <summary>Whether every staged call has ended. Logs a warning if not.</summary>
        public bool CheckTop()
        {
            int depth = Front.Stage.Depth;
            if (depth > 0) Debugger.LogWarning("{0} calls of BeginPCall lack their EndPCall", depth);
            return depth == 0;
        }

        /// <summary>Controls Lua's collector.</summary>
        public int LuaGC(LuaGCOptions what, int data = 0)
        {
            switch (what)
            {
                case LuaGCOptions.LUA_GCSTOP: Env.StopGc(); return 0;
                case LuaGCOptions.LUA_GCRESTART: Env.RestartGc(); return 0;
                case LuaGCOptions.LUA_GCCOLLECT: Env.FullGc(); return 0;
                case LuaGCOptions.LUA_GCCOUNT: return Env.Memroy;
                case LuaGCOptions.LUA_GCSTEP: return Env.GcStep(data) ? 1 : 0;
                default: throw new ArgumentOutOfRangeException(nameof(what));
            }
        }

        /// <summary>Closes the state. This is safe at any time, and more than once.</summary>
        public void Dispose()
        {
            Action? last = OnDestroy;
            OnDestroy = null;
            using (Env) last?.Invoke();
        }

        private static string PatternFor(string folder) => folder.Replace('\\', '/').TrimEnd('/') + "/?.lua";

        private static LuaFunction Started(LuaFunction? function) =>
            function ?? throw new InvalidOperationException("call LuaState.Start first");

        private static T Run<T>(Tidelock.LuaFunction chunk)
        {
            using (chunk) return chunk.Func<T>();
        }
    }
}
