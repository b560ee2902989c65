using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Moonguard.Drawing;

/// <summary>What scripts draw with. The origin is the window's centre, and a colour is 0xRRGGBB.</summary>
public sealed class Canvas(GraphicsDevice device)
{
    private readonly SpriteBatch batch = new(device);
    private readonly Texture2D glow = Textures.Glow(device), ring = Textures.Ring(device);
    private readonly Texture2D planet = Textures.Planet(device), rock = Textures.Rock(device);
    private readonly Texture2D pixel = Textures.Pixel(device);

    public void Glow(float x, float y, float radius, int rgb, float strength) =>
        Stamp(glow, x, y, radius, Light(rgb, strength));

    public void Ring(float x, float y, float radius, int rgb, float strength) =>
        Stamp(ring, x, y, radius, Light(rgb, strength));

    public void Planet(float x, float y, float radius) => Stamp(planet, x, y, radius, Color.White);

    public void Rock(float x, float y, float radius, int rgb) => Stamp(rock, x, y, radius, Solid(rgb));

    public void Box(float x, float y, float width, float height, int rgb, float strength) =>
        batch.Draw(
            pixel, new(x, y), null, Light(rgb, strength), 0, default, new Vector2(width, height), 0, 0);

    /// <summary>The anchor is 0 to start at x, 0.5 to centre there, or 1 to end there.</summary>
    public void Text(string text, float x, float y, int size, int rgb, float strength = 1, float anchor = 0)
    {
        const int Advance = PixelFont.Width + 1;
        float left = MathF.Round(x - anchor * (text.Length * Advance - 1) * size), top = MathF.Round(y);
        foreach (char letter in text)
        {
            for (int row = 0; row < PixelFont.Height; row++)
            {
                for (int column = 0; column < PixelFont.Width; column++)
                {
                    if (PixelFont.IsLit(letter, column, row))
                        Box(left + column * size, top + row * size, size, size, rgb, strength);
                }
            }
            left += Advance * size;
        }
    }

    internal void Paint(IGameScript script)
    {
        device.Clear(new Color(6, 8, 22));
        Viewport view = device.Viewport;
        batch.Begin(transformMatrix: Matrix.CreateTranslation(view.Width / 2, view.Height / 2, 0));
        script.Draw(this);
        batch.End();
    }

    private void Stamp(Texture2D texture, float x, float y, float radius, Color color) => batch.Draw(
        texture, new(x, y), null, color, 0, new(texture.Width / 2f), 2 * radius / texture.Width, 0, 0);

    private static Color Solid(int rgb) => new(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255);

    // Colours are premultiplied, so one with no alpha adds to what is behind it.
    private static Color Light(int rgb, float strength) => new(Solid(rgb) * strength, 0);
}
