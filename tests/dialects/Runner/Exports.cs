// What the tests need when there is no JIT.
using System;
using System.Collections.Generic;
using System.Numerics;
using Tidelock;

[assembly: LuaCallCSharp(Namespace = "Harbour")]
[assembly: LuaCallCSharp(Namespace = "Orchard")]
[assembly: LuaCallCSharp(Namespace = "UnityEngine")]
[assembly: ReflectionUse(typeof(Harbour.Ship), typeof(UnityEngine.Rect))]
[assembly: CSharpCallLua(typeof(Func<int, int>), typeof(Func<int, int, int>))]

namespace DialectTests
{
    static class Exports
    {
        [LuaCallCSharp]
        public static readonly Type[] Types =
        {
            typeof(Lighthouse), typeof(Fixtures.Heap), typeof(LuaEnv), typeof(string), typeof(System.IO.Path),
            typeof(Vector2), typeof(Vector3), typeof(Vector4), typeof(Quaternion), typeof(Matrix4x4),
            typeof(List<int>), typeof(List<string>), typeof(Dictionary<string, int>),
            typeof(Dictionary<string, Harbour.Ship>), typeof(Action<byte[]>), typeof(Func<int, int>),
            typeof(System.Collections.ICollection), typeof(System.Reflection.BindingFlags), typeof(long),
        };

        [LuaCallCSharp]
        public static void GenericMethods() => Orchard.Tree.NameOf<Orchard.Spot>();
    }
}
