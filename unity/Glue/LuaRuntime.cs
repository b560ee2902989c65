using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Tidelock
{
    /// <summary>
    /// Owns the game's environment, and ticks it. Put one in the first scene, or derive from it to change
    /// the options and loaders. It belongs to the main thread.
    /// </summary>
    [AddComponentMenu("Tidelock/Lua Runtime"), DisallowMultipleComponent, DefaultExecutionOrder(-1000)]
    public class LuaRuntime : MonoBehaviour
    {
        [Tooltip("Required at the start. Empty for none.")]
        public string mainModule = "main";

        [Tooltip("Where the Editor reads scripts from, and watches them. Use a folder that the player has too.")]
        public string editorFolder = "Assets/StreamingAssets/Lua";

        [Tooltip("The scripts' folder in Resources and in StreamingAssets.")]
        public string shippedFolder = "Lua";

        [Tooltip("Milliseconds in each frame for Lua's collector.")]
        public float gcBudget = 1;

        public bool reloadOnSave = true;
        public bool collectCyclesOnSceneChange = true;

        private static LuaRuntime? current;

        private readonly HashSet<LuaBehaviour> scripts = new HashSet<LuaBehaviour>();
        private LuaEnv? env;
        private ModuleWatcher? watcher;
        private bool hasSceneChanged;

        /// <summary>The one that is open, or null.</summary>
        public static LuaRuntime? Current => current;

        /// <summary>Its environment, from Awake until it closes.</summary>
        public LuaEnv Env => env ?? throw new InvalidOperationException("this LuaRuntime is not open");

        /// <summary>Closes the one that is open, if any. The Editor does so before it reloads code.</summary>
        // Statics outlive Play mode when the domain is not reloaded.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        public static void CloseCurrent() => current?.Close();

        internal void Add(LuaBehaviour script) => scripts.Add(script);

        internal void Remove(LuaBehaviour script) => scripts.Remove(script);

        /// <summary>Changes the options, for instance the engine or the dialect.</summary>
        protected virtual void Configure(LuaOptions options)
        {
        }

        /// <summary>Adds the loaders, in order. Add that of a <see cref="PatchStore"/> before these.</summary>
        protected virtual void AddLoaders(LuaEnv env)
        {
            if (Application.isEditor) env.AddLoader(LuaLoaders.FromDisk(editorFolder));
            env.AddLoader(LuaLoaders.FromResources(shippedFolder));
            env.AddLoader(LuaLoaders.FromStreamingAssets(shippedFolder));
        }

        protected virtual void Awake()
        {
            // Its scene has been loaded again.
            if (current is not null)
            {
                Destroy(this);
                return;
            }
            DontDestroyOnLoad(transform.root.gameObject);
            Open();
        }

        protected virtual void Update()
        {
            if (env == null) return;
            watcher?.Poll();
            env.Tick(TimeSpan.FromTicks((long)(Math.Max(gcBudget, 0) * TimeSpan.TicksPerMillisecond)));
            if (!hasSceneChanged) return;
            hasSceneChanged = false;
            env?.CollectCycles();
        }

        protected virtual void OnDestroy() => Close();

        private void Open()
        {
            Func<string>? trace = null;
            var options = new LuaOptions
            {
                Clock = () => Time.timeAsDouble,
                IsAlive = value => value is not Object engine || engine != null,
                Print = line => LuaConsole.Print(line, trace?.Invoke()),
                UnhandledError = error => LuaConsole.Report(error, null),
            };
            Configure(options);
            env = new LuaEnv(options);
            current = this;
            SceneManager.sceneUnloaded += OnSceneUnloaded;
            AddLoaders(env);
            if (Application.isEditor)
            {
                trace = env.LoadString<Func<string>>("return (debug.traceback('', 3))", "=print");
                if (reloadOnSave && Directory.Exists(editorFolder)) Watch();
            }
            if (string.IsNullOrEmpty(mainModule)) return;
            try
            {
                env.LoadString<Action<string>>("require((...))", "=LuaRuntime")(mainModule);
            }
            catch (LuaException error)
            {
                LuaConsole.Report(error, this);
            }
        }

        private void Watch()
        {
            watcher = new ModuleWatcher(Env, editorFolder);
            watcher.Failed += (_, error) => LuaConsole.Report(error, this);
            watcher.Reloaded += result =>
            {
                LuaConsole.Print(result.ToString(), null);
                foreach (LuaBehaviour script in new List<LuaBehaviour>(scripts)) script.FindCallbacks();
            };
        }

        private void OnSceneUnloaded(Scene scene) => hasSceneChanged = collectCyclesOnSceneChange;

        private void Close()
        {
            if (env == null) return;

            // Unity destroys components in no fixed order, and theirs must run while Lua still can.
            foreach (LuaBehaviour script in new List<LuaBehaviour>(scripts)) script.End();
            SceneManager.sceneUnloaded -= OnSceneUnloaded;
            watcher?.Dispose();
            env?.Dispose();
            watcher = null;
            env = null;
            current = null;
        }
    }
}
