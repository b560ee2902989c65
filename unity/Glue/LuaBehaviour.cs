using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Tidelock
{
    /// <summary>
    /// A component written in Lua. Its module returns a table of Unity's callbacks, each of which takes the
    /// component's own table. It belongs to the main thread.
    /// </summary>
    [AddComponentMenu("Tidelock/Lua Behaviour"), LuaCallCSharp]
    public sealed partial class LuaBehaviour : MonoBehaviour
    {
        private const string NewInstance = @"
            local name = ...
            local class = require(name)
            if type(class) ~= 'table' then error(('the module %s must return a table'):format(name), 0) end
            return setmetatable({}, { __index = class })";

        [Tooltip("As for require, such as ui.shop.")]
        public string module = "";

        [Tooltip("Each becomes a field of the script's table.")]
        public Reference[] references = Array.Empty<Reference>();

        private LuaRuntime? runtime;
        private Action<LuaTable>? update, fixedUpdate, lateUpdate;
        private bool isEnabled;

        /// <summary>The script's table, from Awake until OnDestroy. Otherwise null.</summary>
        public LuaTable? Self { get; private set; }

        /// <summary>Adds a component from code, where there is no moment to set its module before Awake.</summary>
        public static LuaBehaviour AddTo(GameObject owner, string module, params Reference[] references)
        {
            var script = owner.AddComponent<LuaBehaviour>();
            script.module = module;
            script.references = references;
            if (!owner.activeInHierarchy) return script;
            script.Awake();
            if (script.isActiveAndEnabled) script.OnEnable();
            return script;
        }

        /// <summary>Calls a function of the script, if it has one. A UnityEvent can be bound to this.</summary>
        public void Send(string function) => Run(Find<Action<LuaTable>>(function));

        /// <summary>The same with an argument.</summary>
        public void Send(string function, object argument)
        {
            try
            {
                Find<Action<LuaTable, object>>(function)?.Invoke(Self!, argument);
            }
            catch (LuaException error)
            {
                LuaConsole.Report(error, this);
            }
        }

        /// <summary>Looks up those that run in every frame, which a reload may have added.</summary>
        internal void FindCallbacks()
        {
            update = Find<Action<LuaTable>>(nameof(Update));
            fixedUpdate = Find<Action<LuaTable>>(nameof(FixedUpdate));
            lateUpdate = Find<Action<LuaTable>>(nameof(LateUpdate));
        }

        /// <summary>Runs the last callbacks and lets go of the script, once.</summary>
        internal void End()
        {
            if (runtime is null) return;
            runtime.Remove(this);
            runtime = null;
            OnDisable();
            Send(nameof(OnDestroy));
            update = fixedUpdate = lateUpdate = null;
            Self?.Dispose();
            Self = null;
        }

        private void Awake()
        {
            if (module == "") return;
            if (LuaRuntime.Current is not LuaRuntime open)
            {
                Debug.LogError("A LuaBehaviour needs a LuaRuntime, in this scene or an earlier one.", this);
                return;
            }
            try
            {
                Self = NewSelf(open.Env);
            }
            catch (LuaException error)
            {
                LuaConsole.Report(error, this);
                return;
            }
            runtime = open;
            open.Add(this);
            FindCallbacks();
            Send(nameof(Awake));
        }

        private void OnEnable()
        {
            if (Self == null || isEnabled) return;
            isEnabled = true;
            Send(nameof(OnEnable));
        }

        private void OnDisable()
        {
            if (!isEnabled) return;
            isEnabled = false;
            Send(nameof(OnDisable));
        }

        private void Start() => Send(nameof(Start));

        private void Update() => Run(update);

        private void FixedUpdate() => Run(fixedUpdate);

        private void LateUpdate() => Run(lateUpdate);

        private void OnApplicationPause(bool isPaused) => Send(nameof(OnApplicationPause), isPaused);

        private void OnApplicationFocus(bool hasFocus) => Send(nameof(OnApplicationFocus), hasFocus);

        private void OnDestroy() => End();

        private LuaTable NewSelf(LuaEnv env)
        {
            LuaTable self = env.LoadString<Func<string, LuaTable>>(NewInstance, "=LuaBehaviour")(module);
            self.Set("behaviour", this);
            self.Set("gameObject", gameObject);
            self.Set("transform", transform);

            // In the Editor an empty slot holds an object that only looks like null.
            foreach (Reference each in references) self.Set(each.name, each.value != null ? each.value : null);
            return self;
        }

        private T? Find<T>(string function) where T : class
        {
            try
            {
                return Self?.Get<T>(function);
            }
            catch (LuaException error)
            {
                LuaConsole.Report(error, this);
                return null;
            }
        }

        private void Run(Action<LuaTable>? callback)
        {
            try
            {
                callback?.Invoke(Self!);
            }
            catch (LuaException error)
            {
                LuaConsole.Report(error, this);
            }
        }

        /// <summary>An object for the script, under a name.</summary>
        [Serializable]
        public struct Reference
        {
            public string name;
            public Object? value;
        }
    }
}
