// Unity rejects both of two importers that claim one ending, so a project asks for this one.
#if TIDELOCK_LUA_IMPORTER
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Tidelock.Editor
{
    /// <summary>Imports a .lua file as a <see cref="LuaAsset"/>, for Resources and bundles.</summary>
    [ScriptedImporter(1, "lua")]
    public sealed class LuaImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var script = ScriptableObject.CreateInstance<LuaAsset>();
            script.bytes = File.ReadAllBytes(context.assetPath);
            context.AddObjectToAsset("script", script);
            context.SetMainObject(script);
        }
    }
}
#endif
