using UnityEngine;

namespace Tidelock.ToLua
{
    /// <summary>Drives a state's beats, timers and coroutines from Unity's frames.</summary>
    public class LuaLooper : MonoBehaviour
    {
        /// <summary>The state, which has been started. Null once this is destroyed.</summary>
        public LuaState luaState { get; set; }

        /// <summary>Lua's <c>UpdateBeat</c>.</summary>
        public LuaBeatEvent UpdateEvent => Beat("UpdateBeat");

        /// <summary>Lua's <c>LateUpdateBeat</c>.</summary>
        public LuaBeatEvent LateUpdateEvent => Beat("LateUpdateBeat");

        /// <summary>Lua's <c>FixedUpdateBeat</c>.</summary>
        public LuaBeatEvent FixedUpdateEvent => Beat("FixedUpdateBeat");

        /// <summary>Stops driving the state.</summary>
        public void Destroy() => luaState = null;

        private LuaBeatEvent Beat(string global)
        {
            using LuaTable table = luaState.GetTable(global);
            return new LuaBeatEvent(table);
        }

        private void Update()
        {
            luaState?.Collect();
            luaState?.LuaUpdate(Time.deltaTime, Time.unscaledDeltaTime);
        }

        private void LateUpdate() => luaState?.LuaLateUpdate();

        private void FixedUpdate() => luaState?.LuaFixedUpdate(Time.fixedDeltaTime);
    }
}
