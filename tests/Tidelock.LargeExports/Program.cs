using Tidelock;

[assembly: LuaCallCSharp(Assembly = "System.Runtime")]
[assembly: LuaCallCSharp(Assembly = "System.Collections")]
[assembly: LuaCallCSharp(Namespace = "System.Numerics")]
[assembly: LuaCallCSharp(Assembly = "GodotSharp")]

// Godot's structs are all that works without its engine.
LuaCode.Mode = CodeMode.Strict;
using var env = new LuaEnv();
env.DoString("""
    local System, Godot = CS.System, CS.Godot
    assert(System.Convert.ToBase64String('\0\xFF') == 'AP8=')
    assert(System.Collections.BitArray(3, true):Not():Get(1) == false)
    assert(System.Numerics.BigInteger.Pow(2, 64):ToString() == '18446744073709551616')
    assert((Godot.Vector3(1, 2, 2) * 2):Length() == 6)
    assert(Godot.Mathf.Clamp(9, 0, 5) == 5)
    print('Whole libraries export and run.')
    """);
