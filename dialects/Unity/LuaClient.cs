using UnityEngine;
using UnityEngine.SceneManagement;

namespace Tidelock.ToLua
{
    /// <summary>
    /// Opens the game's state when it wakes, runs <c>Main.lua</c>, and closes the state at the end.
    /// </summary>
    public class LuaClient : MonoBehaviour
    {
        /// <summary>The one that is awake.</summary>
        public static LuaClient Instance { get; protected set; }

        /// <summary>Null before it wakes and once it is destroyed.</summary>
        protected LuaState luaState { get; set; }

        /// <summary>Null until loading has finished.</summary>
        protected LuaLooper loop { get; set; }

        /// <summary>The state of <see cref="Instance"/>.</summary>
        public static LuaState GetMainState() => Instance.luaState;

        /// <summary>What drives the state.</summary>
        public LuaLooper GetLooper() => loop;

        /// <summary>Closes the state.</summary>
        public virtual void Destroy()
        {
            if (luaState == null) return;
            SceneManager.sceneLoaded -= OnSceneLoaded;
            using LuaState closing = luaState;
            luaState = null;
            if (loop != null) loop.Destroy();
            if (Instance == this) Instance = null;
            closing.Call("OnApplicationQuit", false);
        }

        /// <summary>Makes what finds the scripts.</summary>
        protected virtual LuaFileUtils InitLoader() => LuaFileUtils.Instance;

        /// <summary>The place to add modules, through <see cref="LuaState.Env"/>.</summary>
        protected virtual void OpenLibs()
        {
        }

        /// <summary>Chooses the globals.</summary>
        protected virtual void Bind() => LuaBinder.Bind(luaState);

        /// <summary>Must lead to <see cref="OnLoadFinished"/>, perhaps after a download.</summary>
        protected virtual void LoadLuaFiles() => OnLoadFinished();

        /// <summary>Starts the state, its looper and its main script.</summary>
        protected virtual void OnLoadFinished()
        {
            luaState.Start();
            StartLooper();
            StartMain();
        }

        /// <summary>Runs <c>Main.lua</c>, and then <see cref="CallMain"/>.</summary>
        protected virtual void StartMain()
        {
            luaState.DoFile("Main.lua");
            CallMain();
        }

        /// <summary>Calls the global <c>Main</c>.</summary>
        protected virtual void CallMain() => luaState.Call("Main", true);

        /// <summary>Adds the <see cref="LuaLooper"/>.</summary>
        protected void StartLooper()
        {
            loop = gameObject.AddComponent<LuaLooper>();
            loop.luaState = luaState;
        }

        /// <summary>Opens the state, and begins loading.</summary>
        protected void Init()
        {
            InitLoader();
            luaState = new LuaState();
            luaState.AddSearchPath(Application.dataPath + "/Lua");
            OpenLibs();
            Bind();
            LoadLuaFiles();
        }

        /// <summary>Unity's message.</summary>
        protected void Awake()
        {
            Instance = this;
            Init();
            SceneManager.sceneLoaded += OnSceneLoaded;
        }

        /// <summary>Unity's message.</summary>
        protected void OnDestroy() => Destroy();

        /// <summary>Unity's message.</summary>
        protected void OnApplicationQuit() => Destroy();

        private void OnSceneLoaded(Scene scene, LoadSceneMode mode) =>
            luaState?.Call("OnLevelWasLoaded", scene.buildIndex, false);
    }
}
