// For --code Generated.
using Tidelock;
using Workload;

[assembly: LuaCallCSharp(Namespace = "Workload")]
[assembly: LuaCallCSharp(Namespace = "Features")]
[assembly: LuaCallCSharp(typeof(List<Unit>), typeof(Func<int, int>))]
