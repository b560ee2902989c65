using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using StandIn;
using Tidelock;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Xunit;
using static Lifecycle.Program;

namespace Lifecycle
{
    public class Door
    {
        public Action Opened;
    }

    public static class RuntimeTests
    {
        public static void AHundredRoundsOfPlayLeaveNothingBehind()
        {
            Write("Assets/StreamingAssets/Lua/unit.lua", @"
                local Unit = {}
                function Unit:Start()
                  self.ballast = ('x'):rep(1 << 21)
                  tidelock.every(0.25, function() self.transform:Rotate(0, 1, 0) end)
                  self.behaviour:StartCoroutine(coroutine.create(function() tidelock.wait(100) end))
                end
                function Unit:OnDestroy() print('destroyed') end
                return Unit");
            var environments = new List<WeakReference>();
            long memory = 0;
            int files = 0;
            for (int round = 1; round <= 100; round++)
            {
                environments.Add(PlayOnce(newestFirst: round % 2 == 0));
                if (round != 20) continue;
                memory = SettledMemory();
                files = OpenFiles();
            }

            // Each round that leaked would hold two megabytes.
            Assert.InRange(SettledMemory() - memory, long.MinValue, 32 << 20);
            Assert.InRange(OpenFiles() - files, int.MinValue, 2);

            // Boehm may take a few stray words for pointers.
            Assert.InRange(environments.Count(each => each.IsAlive), 0, 5);
        }

        public static void AnAssemblyReloadClosesItInTheMiddleOfPlay()
        {
            Write("Assets/StreamingAssets/Lua/unit.lua", "return { Update = function() end, OnDestroy = function() print('end') end }");
            LuaEnv env = Start();
            LuaBehaviour.AddTo(new GameObject("unit"), "unit");
            AssemblyReloadEvents.Raise();
            Player.RunFrames(2);

            Assert.StartsWith("end", Assert.Single(Player.Console));
            Assert.Throws<ObjectDisposedException>(() => env.DoString(""));
        }

        public static void ASecondRuntimeGivesWayToTheFirst()
        {
            LuaEnv env = Start("count = (count or 0) + 1");
            Player.ChangeScene();
            new GameObject("Lua again").AddComponent<LuaRuntime>();
            Player.RunFrames(2);

            Assert.Same(env, LuaRuntime.Current.Env);
            Assert.Equal(1, env.Global.Get<int>("count"));
        }

        public static void AChangeOfSceneFreesCyclesAndDestroyedObjects()
        {
            LuaEnv env = Start(@"
                doors = setmetatable({}, { __mode = 'k' })
                for _ = 1, 1000 do
                  local door = CS.Lifecycle.Door()
                  door.Opened = function() return door end
                  doors[door] = true
                end
                held = CS.UnityEngine.GameObject('held')
                function left() local n = 0; for _ in pairs(doors) do n = n + 1 end return n end");
            var left = env.Global.Get<Func<int>>("left");
            env.FullGc();
            Assert.Equal(1000, left());

            Player.ChangeScene();
            Player.RunFrames(1);
            Assert.InRange(left(), 0, 50);
            Assert.Equal(false, env.DoString("return tidelock.alive(held)")[0]);
            Assert.Contains("destroyed", Assert.Throws<LuaException>(() => env.DoString("return held.name")).Message);
        }

        public static void TheConsoleLinksToLinesAndShowsTagsAsText()
        {
            Start("print('<b>bold</b>')\nerror('oops')");
            Assert.Equal(2, Player.Console.Count);
            Assert.StartsWith("<\u200Bb>bold<\u200B/b>\nstack traceback:\n\t<a href=\"Assets/StreamingAssets/Lua/main.lua\" line=\"1\">", Player.Console[0], StringComparison.Ordinal);
            Assert.StartsWith("ERROR <a href=\"Assets/StreamingAssets/Lua/main.lua\" line=\"2\">Assets/StreamingAssets/Lua/main.lua:2</a>: oops", Player.Console[1]);
        }

        public static void APlayerLogsPlainTextAndExceptions()
        {
            Application.isEditor = false;
            Write("Assets/Resources/Lua/main.lua.txt", "print('<b>')\nerror('oops')");
            Start();
            Assert.Equal("<b>", Player.Console[0]);
            Assert.Matches(@"^EXCEPTION Lua/main\.lua\.txt:2: oops", Player.Console[1]);
        }

        public static void ASavedScriptIsReloadedWithItsNewCallbacks()
        {
            Write("Assets/StreamingAssets/Lua/unit.lua", "return { Start = function(self) self.turn = 7 end }");
            Start();
            var owner = new GameObject("unit");
            LuaBehaviour.AddTo(owner, "unit");
            Player.RunFrames(1);

            Write("Assets/StreamingAssets/Lua/unit.lua", "return { Update = function(self) self.transform:Rotate(0, self.turn, 0) end }");
            for (int i = 0; i < 3000 && owner.transform.Yaw == 0; i++)
            {
                Thread.Sleep(10);
                Player.RunFrames(1);
            }
            Assert.Equal(7, owner.transform.Yaw);
        }

        private static WeakReference PlayOnce(bool newestFirst)
        {
            Player.Play();
            LuaEnv env = Start("function late() end");
            var late = env.Global.Get<Action>("late");
            var owner = new GameObject("unit");
            LuaBehaviour.AddTo(owner, "unit");
            Player.RunFrames(9);
            Assert.Equal(4, owner.transform.Yaw);
            Player.Stop(newestFirst);

            Assert.StartsWith("destroyed", Assert.Single(Player.Console));
            Assert.Null(LuaRuntime.Current);
            Assert.False(SceneManager.HasListeners);
            Assert.Throws<ObjectDisposedException>(late);
            return new WeakReference(env);
        }

        private static long SettledMemory()
        {
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            using Process process = Process.GetCurrentProcess();
            return process.WorkingSet64;
        }

        private static int OpenFiles() => Directory.GetFileSystemEntries("/dev/fd").Length;
    }
}
