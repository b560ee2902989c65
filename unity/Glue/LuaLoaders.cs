using System;
using System.IO;
using System.Threading;
using UnityEngine;
using UnityEngine.Networking;
using Object = UnityEngine.Object;

namespace Tidelock
{
    /// <summary>
    /// Loaders for the places where a Unity project keeps scripts. Each reads the module <c>ui.shop</c> from
    /// <c>ui/shop</c> or <c>ui/shop/init</c>, ending in .lua, .lua.txt or .lua.bytes.
    /// </summary>
    public static class LuaLoaders
    {
        private static readonly string[] Stems = { "", "/init" };
        private static readonly string[] Endings = { ".lua", ".lua.txt", ".lua.bytes" };

        /// <summary>Reads files, so an edit needs no import.</summary>
        public static LuaEnv.CustomLoader FromDisk(string folder) => From(folder, ReadFile);

        /// <param name="folder">Inside any folder named Resources.</param>
        public static LuaEnv.CustomLoader FromResources(string folder) =>
            From(folder, path => BytesOf(Resources.Load(path.Substring(0, path.LastIndexOf('.')))));

        /// <summary>Finds nothing on WebGL, where nothing can wait for a download.</summary>
        /// <param name="folder">Inside StreamingAssets.</param>
        public static LuaEnv.CustomLoader FromStreamingAssets(string folder)
        {
            string root = Application.streamingAssetsPath + "/" + folder;
            if (Application.platform == RuntimePlatform.WebGLPlayer) return From(root, _ => null);
            return root.Contains("://") ? From(root, Download) : FromDisk(root);
        }

        /// <summary>Finds nothing once the bundle is unloaded.</summary>
        /// <param name="bundle">A loaded bundle.</param>
        /// <param name="folder">Where the scripts were in the project, such as Assets/Lua.</param>
        public static LuaEnv.CustomLoader FromBundle(AssetBundle bundle, string folder) =>
            From(folder, path => bundle != null ? BytesOf(bundle.LoadAsset(path)) : null);

        private static LuaEnv.CustomLoader From(string folder, Func<string, byte[]?> read)
        {
            string root = folder == "" ? "" : folder.TrimEnd('/', '\\') + "/";
            return (ref string name) =>
            {
                foreach (string stem in Stems)
                {
                    foreach (string ending in Endings)
                    {
                        string path = root + name.Replace('.', '/') + stem + ending;
                        if (read(path) is not byte[] source) continue;
                        name = path;
                        return source;
                    }
                }
                return null;
            };
        }

        private static byte[]? ReadFile(string path) => File.Exists(path) ? File.ReadAllBytes(path) : null;

        private static byte[]? BytesOf(Object? asset) =>
            asset is LuaAsset script ? script.bytes : asset is TextAsset text ? text.bytes : null;

        // On Android the files are inside the app's archive. Other threads read them, so waiting works.
        private static byte[]? Download(string address)
        {
            using UnityWebRequest request = UnityWebRequest.Get(address);
            request.SendWebRequest();
            while (!request.isDone) Thread.Yield();
            return request.result == UnityWebRequest.Result.Success
                ? request.downloadHandler.data ?? Array.Empty<byte>()
                : null;
        }
    }
}
