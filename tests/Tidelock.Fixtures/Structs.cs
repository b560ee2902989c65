using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Fixtures
{
    public struct Vec3
    {
        public static readonly Vec3 Up = new Vec3(0, 1, 0);

        public float x, y, z;

        public Vec3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public float Sum => x + y + z;
        public float Height { get => y; set => y = value; }

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vec3 operator *(Vec3 a, float k) => new Vec3(a.x * k, a.y * k, a.z * k);
        public static Vec3 operator *(float k, Vec3 a) => a * k;

        public float Dot(Vec3 other) => x * other.x + y * other.y + z * other.z;
        public void Grow(float k) => this *= k;
        public override string ToString() => FormattableString.Invariant($"({x}, {y}, {z})");
    }

    public struct Size
    {
        public int width, height;

        public override string ToString() => $"{width}x{height}";
    }

    public struct Segment
    {
        public Vec3 from, to;

        public override string ToString() => $"{from}-{to}";
    }

    /// <summary>Plain, but its managed layout differs from its marshalled one.</summary>
    public struct Packed
    {
        public bool flag;
        public char letter;
        public byte small;
        public IntPtr pointer;
        public bool otherFlag;
        public Team team;
        public double weight;
        public short tail;

        public override string ToString() =>
            FormattableString.Invariant(
                $"{flag} {letter} {small} {pointer} {otherFlag} {team} {weight} {tail}");
    }

    [StructLayout(LayoutKind.Explicit)]
    public struct Overlay
    {
        [FieldOffset(0)] public int bits;
        [FieldOffset(0)] public float number;
    }

    public readonly struct Frozen
    {
        public readonly int value;

        public Frozen(int value) => this.value = value;
    }

    /// <summary>Holds a reference, so its bytes cannot live in Lua.</summary>
    public struct Label
    {
        public string text;
        public int uses;

        public Label(string text, int uses) { this.text = text; this.uses = uses; }

        public void Use() => uses++;
        public override string ToString() => $"{text} x{uses}";
    }

    public class Ship
    {
        public Vec3 anchor;
        public Label label = new Label("hull", 0);
        public Packed packed = new Packed { flag = true, pointer = (IntPtr)64 };
        public List<Vec3> route = new List<Vec3> { new Vec3(1, 2, 3) };
        public Vec3[] marks = { new Vec3(1, 2, 3) };
        public object cargo = new Vec3(1, 2, 3);

        public static Vec3 Home { get; set; }

        public Vec3 Pos { get; set; }
        public Segment Leg { get; set; }

        public Packed GetPacked() => packed;
        public void Spoil(Vec3 point, Label tag) { point.x = -1; tag.uses = -1; }
    }
}
