using System;
using UnityEngine;

namespace Tidelock.ToLua
{
    /// <summary>Finds scripts in the search paths, and then as <c>Resources/Lua/NAME.lua.bytes</c>.</summary>
    public class LuaResLoader : LuaFileUtils
    {
        /// <inheritdoc/>
        public override byte[] ReadFile(string fileName) =>
            base.ReadFile(fileName) ?? ReadResourceFile(fileName);

        /// <summary>Null if there is no such resource.</summary>
        public byte[] ReadResourceFile(string fileName)
        {
            string suffix = fileName.EndsWith(".lua", StringComparison.Ordinal) ? "" : ".lua";
            var asset = Resources.Load("Lua/" + fileName + suffix, typeof(TextAsset)) as TextAsset;
            return asset != null ? asset.bytes : null;
        }
    }
}
