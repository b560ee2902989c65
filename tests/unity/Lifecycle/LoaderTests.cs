using System.IO;
using Tidelock;
using Tidelock.Editor;
using UnityEditor.AssetImporters;
using UnityEngine;
using Xunit;
using static Lifecycle.Program;

namespace Lifecycle
{
    public static class LoaderTests
    {
        public static void EachPlaceServesEachSpelling()
        {
            Write("Assets/StreamingAssets/Lua/界面/shop.lua", "\uFEFFreturn 1\r\n");
            Write("Assets/StreamingAssets/Lua/bag/init.lua.txt", "return 2");
            Write("Assets/Game/Resources/Lua/ui/map.lua.bytes", "return 3");
            Write("Assets/StreamingAssets/Lua/ui/help.lua", "return 4");
            Assert.Equal(
                "1234",
                Start().DoString("return require '界面.shop' .. require 'bag' .. require 'ui/map' .. require 'ui.help'")[0]);
        }

        public static void StreamingAssetsAreReadFromAndroidsArchive()
        {
            Write("Assets/StreamingAssets/Lua/level.lua", "return 5");
            Write("Assets/StreamingAssets/Lua/empty.lua", "");
            Application.platform = RuntimePlatform.Android;
            Application.streamingAssetsPath = "jar:file://" + Application.streamingAssetsPath;
            LuaEnv env = Start();
            Assert.Equal(5L, env.DoString("return require 'level'")[0]);
            Assert.Equal(true, env.DoString("return require 'empty'")[0]);
        }

        public static void AnImportedScriptKeepsItsBytesInABundle()
        {
            // "return #'<two bytes of GBK>'"
            File.WriteAllBytes("Assets/old.lua", new byte[] { 114, 101, 116, 117, 114, 110, 35, 39, 0xD6, 0xD0, 39 });
            var context = new AssetImportContext { assetPath = "Assets/old.lua" };
            new LuaImporter().OnImportAsset(context);
            var bundle = new AssetBundle { Assets = { ["assets/dlc/old.lua"] = context.mainObject } };
            LuaEnv env = Start();
            env.AddLoader(LuaLoaders.FromBundle(bundle, "Assets/Dlc/"));

            Assert.Equal(2L, env.DoString("return require 'old'")[0]);
            bundle.Unload(false);
            Assert.Contains("not found", Assert.Throws<LuaException>(() => env.DoString("require 'new'")).Message);
        }
    }
}
