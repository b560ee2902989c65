using Tidelock;
using UnityEngine;

namespace Samples
{
    /// <summary>Put this on a cube in an empty scene, and press Play.</summary>
    [LuaCallCSharp]
    public sealed class SpinnerDemo : MonoBehaviour
    {
        /// <summary>In degrees a second. It has a bug, which main.lua mends.</summary>
        [Hotfix]
        public float Speed() => 0;

        private void Start()
        {
            new GameObject("Lua").AddComponent<LuaRuntime>();
            LuaBehaviour.AddTo(gameObject, "spinner", new LuaBehaviour.Reference { name = "demo", value = this });
        }
    }
}
