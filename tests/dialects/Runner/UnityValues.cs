// Stand-ins for Unity's structs: their layouts and names, and none of their maths.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public override string ToString() => System.FormattableString.Invariant($"({x}, {y}, {z})");
    }

    public struct Vector4
    {
        public float x, y, z, w;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
    }

    public struct Color
    {
        public float r, g, b, a;
    }

    public struct Rect
    {
        float m_XMin, m_Width;

        public Rect(float x, float width) => (m_XMin, m_Width) = (x, width);

        public float xMax => m_XMin + m_Width;
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction);

        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public struct Bounds
    {
        public Vector3 center { get; set; }
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int value) => new LayerMask { value = value };

        public static int NameToLayer(string name) =>
            name switch { "Default" => 0, "UI" => 5, "Last" => 31, _ => -1 };
    }
}
