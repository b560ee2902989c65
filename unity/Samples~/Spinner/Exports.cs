// What the scripts use of Unity, so that a player keeps it. Their own class has its mark.
[assembly: Tidelock.LuaCallCSharp(typeof(UnityEngine.Time), typeof(UnityEngine.Transform))]
