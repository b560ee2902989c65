using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Moonguard.Drawing;

/// <summary>Every picture in the game, computed at start-up.</summary>
internal static class Textures
{
    private static readonly Vector3 Sun = Vector3.Normalize(new(-0.6f, -0.55f, 0.58f));

    public static Texture2D Pixel(GraphicsDevice device) => Make(device, 1, _ => Vector4.One);

    public static Texture2D Glow(GraphicsDevice device) =>
        Make(device, 128, at => new Vector4(MathF.Pow(Unit(1 - at.Length()), 2.4f)));

    public static Texture2D Ring(GraphicsDevice device) =>
        Make(device, 256, at => new Vector4(Unit(1 - MathF.Abs(at.Length() - 0.985f) * 75)));

    public static Texture2D Planet(GraphicsDevice device) => Sphere(device, 160, point =>
    {
        float height = Noise(point * 2.6f);
        Vector3 sea = Vector3.Lerp(new(0.05f, 0.22f, 0.62f), new(0.1f, 0.62f, 0.85f), Unit(height + 0.6f));
        Vector3 land = Vector3.Lerp(new(0.2f, 0.68f, 0.36f), new(0.86f, 0.78f, 0.5f), Unit(height - 0.3f));
        Vector3 ground = Vector3.Lerp(sea, land, Unit((height - 0.22f) * 14));
        float cloud = Unit((Noise(point * new Vector3(2, 6, 3) + new Vector3(7)) - 0.35f) * 1.4f);
        float air = MathF.Pow(1 - point.Z, 3);
        return Vector3.Lerp(ground, Vector3.One, cloud) + air * new Vector3(0.3f, 0.6f, 1);
    });

    public static Texture2D Rock(GraphicsDevice device) =>
        Sphere(device, 48, point => new Vector3(0.92f + 0.16f * Noise(point * 4)));

    private static Texture2D Sphere(GraphicsDevice device, int size, Func<Vector3, Vector3> surface) =>
        Make(device, size, at =>
        {
            var point = new Vector3(at, MathF.Sqrt(Unit(1 - at.LengthSquared())));
            float light = 0.16f + 0.95f * Unit(Vector3.Dot(point, Sun) + 0.12f);
            return new Vector4(surface(point) * light, 1) * Unit((1 - at.Length()) * size / 3);
        });

    // Waves that bend one another, each finer and fainter than the last.
    private static float Noise(Vector3 point)
    {
        float sum = 0;
        for (float weight = 0.6f; weight > 0.03f; weight /= 2)
        {
            sum += weight * MathF.Sin(point.X + 1.3f * MathF.Sin(point.Y + MathF.Cos(point.Z * 1.7f)));
            point = new Vector3(point.Y + 1.7f, point.Z - 0.6f, point.X + 2.9f) * 1.9f;
        }
        return sum;
    }

    // `shade` takes a point from (-1, -1) to (1, 1).
    private static Texture2D Make(GraphicsDevice device, int size, Func<Vector2, Vector4> shade)
    {
        var pixels = new Color[size * size];
        for (int i = 0; i < pixels.Length; i++)
            pixels[i] = new(shade(new Vector2(i % size + 0.5f, i / size + 0.5f) * 2 / size - Vector2.One));
        var texture = new Texture2D(device, size, size);
        texture.SetData(pixels);
        return texture;
    }

    // Clamps to the range from 0 to 1.
    private static float Unit(float value) => Math.Clamp(value, 0, 1);
}
