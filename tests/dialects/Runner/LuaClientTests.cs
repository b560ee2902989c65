using System.Text;
using Tidelock.ToLua;
using UnityEngine;

namespace DialectTests
{
    public static class LuaClientTests
    {
        const string Main = @"
            function Main()
              coroutine.start(function() coroutine.wait(0.5) print('waited', Time.frameCount) end)
            end
            function OnLevelWasLoaded(level) print('level', level) end
            function OnApplicationQuit() print('quit') end
            function tick() print('fixed') end";

        public static void AClientRunsAGameFromStartToEnd()
        {
            Tidelock.Dialects.UnityDefaults.Apply();
            var defaults = LuaState.NewOptions();
            defaults.Engine = Program.Engine;
            LuaState.NewOptions = () => defaults;
            Debug.Lines.Clear();
            Resources.All["Lua/Main.lua"] = new TextAsset { bytes = Encoding.UTF8.GetBytes(Main) };

            var game = new GameObject();
            LuaClient client = game.AddComponent<Client>();
            client.GetLooper().FixedUpdateEvent.Add(LuaClient.GetMainState().GetFunction("tick"), null);
            game.SendMessage("FixedUpdate");
            UnityEngine.SceneManagement.SceneManager.LoadScene(2);
            for (int frame = 0; frame < 4; frame++)
            {
                game.SendMessage("Update");
                game.SendMessage("LateUpdate");
            }
            game.SendMessage("OnApplicationQuit");
            game.SendMessage("Update");
            Check.Equal("fixed, level\t2, waited\t3, quit", string.Join(", ", Debug.Lines));
            Check.Equal(null, LuaClient.Instance);
        }

        class Client : LuaClient
        {
            protected override LuaFileUtils InitLoader() => new LuaResLoader();
        }
    }
}
