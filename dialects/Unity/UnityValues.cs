using UnityEngine;

namespace Tidelock.ToLua
{
    /// <summary>The parts of ToLua's API that name Unity's types.</summary>
    public static class UnityValues
    {
        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Vector2 CheckVector2(this LuaFunction function) => function.CheckValue<Vector2>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Vector3 CheckVector3(this LuaFunction function) => function.CheckValue<Vector3>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Vector4 CheckVector4(this LuaFunction function) => function.CheckValue<Vector4>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Quaternion CheckQuaternion(this LuaFunction function) =>
            function.CheckValue<Quaternion>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Color CheckColor(this LuaFunction function) => function.CheckValue<Color>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Ray CheckRay(this LuaFunction function) => function.CheckValue<Ray>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static Bounds CheckBounds(this LuaFunction function) => function.CheckValue<Bounds>();

        /// <inheritdoc cref="LuaFunction.CheckValue{T}"/>
        public static LayerMask CheckLayerMask(this LuaFunction function) => function.CheckValue<LayerMask>();

        /// <inheritdoc cref="LuaFunction.Push{T}"/>
        public static void PushLayerMask(this LuaFunction function, LayerMask mask) => function.Push(mask);
    }
}
