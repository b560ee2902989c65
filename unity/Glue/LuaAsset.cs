using System;
using UnityEngine;

namespace Tidelock
{
    /// <summary>An imported .lua file, byte for byte. A TextAsset can be made only from text.</summary>
    public sealed class LuaAsset : ScriptableObject
    {
        [HideInInspector]
        public byte[] bytes = Array.Empty<byte>();
    }
}
