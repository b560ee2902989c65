using System;
using StandIn;
using Tidelock;
using UnityEngine;
using Xunit;
using static Lifecycle.Program;
using Object = UnityEngine.Object;

namespace Lifecycle
{
    public static class BehaviourTests
    {
        private const string Recorder = @"
            return setmetatable({}, { __index = function(_, name)
              if name:match('^%u') then return function() log = log .. name .. ' ' end end
            end })";

        public static void CallbacksComeInUnitysOrder()
        {
            foreach (bool startsActive in new[] { true, false })
            {
                Write("Assets/StreamingAssets/Lua/recorder.lua", Recorder);
                LuaEnv env = Start("log = ''");
                var owner = new GameObject("unit");
                owner.SetActive(startsActive);
                var script = LuaBehaviour.AddTo(owner, "recorder");
                owner.SetActive(true);
                Player.RunFrames(1);
                Player.Send(script, "OnTriggerEnter", new Collider());
                owner.SetActive(false);
                Object.Destroy(owner);
                Player.RunFrames(1);

                Assert.Equal(
                    "Awake OnEnable Start FixedUpdate Update LateUpdate OnTriggerEnter OnDisable OnDestroy ",
                    env.Global.Get<string>("log"));
                Assert.Null(script.Self);
                Player.Stop(newestFirst: true);
            }
        }

        public static void EachComponentHasItsOwnTableAndReferences()
        {
            Write("Assets/StreamingAssets/Lua/unit.lua", "return { Awake = function(self) self.seen = self.target and self.target.name end }");
            Start();
            GameObject target = new GameObject("target"), gone = new GameObject("gone");
            Object.Destroy(gone);
            Player.RunFrames(1);
            string Seen(Object value) => LuaBehaviour
                .AddTo(new GameObject("unit"), "unit", new LuaBehaviour.Reference { name = "target", value = value })
                .Self.Get<string>("seen");

            Assert.Equal("target", Seen(target));
            Assert.Null(Seen(gone));
            Assert.Null(Seen(null));
        }

        public static void OneScriptsMistakeStopsNoOther()
        {
            Write("Assets/StreamingAssets/Lua/bad.lua", "return { Start = 5, Update = function() error('oops') end }");
            Write("Assets/StreamingAssets/Lua/empty.lua", "");
            Write("Assets/StreamingAssets/Lua/good.lua", "return { Update = function(self) self.transform:Rotate(0, 1, 0) end }");
            Start();
            var owner = new GameObject("unit");
            foreach (string module in new[] { "missing", "empty", "bad", "good" }) LuaBehaviour.AddTo(owner, module);
            Player.RunFrames(1);

            Assert.Equal(1, owner.transform.Yaw);
            Assert.Collection(
                Player.Console,
                line => Assert.Contains("module 'missing' not found", line),
                line => Assert.Contains("the module empty must return a table", line),
                line => Assert.Contains("Start", line),
                line => Assert.Contains("oops", line));
        }

        public static void WithNoRuntimeItSaysWhatIsMissing()
        {
            LuaBehaviour.AddTo(new GameObject("unit"), "unit");
            Player.RunFrames(1);
            Assert.Contains("needs a LuaRuntime", Assert.Single(Player.Console), StringComparison.Ordinal);
        }
    }
}
