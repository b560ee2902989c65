using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;
using Moonguard.Drawing;
using Tidelock;

namespace Moonguard;

/// <summary>What lua/main.lua returns.</summary>
public interface IGameScript
{
    void Start(MoonguardGame game);
    void Update(double seconds);
    void Draw(Canvas canvas);
}

/// <summary>The window, the keys and the frame loop. The rules and the look are in lua/.</summary>
public sealed class MoonguardGame : Game
{
    private const int Width = 800, Height = 450;

    private readonly IGameScript script;
    private Canvas canvas = null!;

    public MoonguardGame(string scriptFolder, PatchFeed? feed)
    {
        var graphics = new GraphicsDeviceManager(this);
        (graphics.PreferredBackBufferWidth, graphics.PreferredBackBufferHeight) = (Width, Height);
        Scripts = new Scripts(scriptFolder, feed);
        using var main = (LuaTable)Scripts.Env.DoString("return (require 'main')")[0]!;
        script = main.Cast<IGameScript>();
    }

    public Scripts Scripts { get; }
    public Scoreboard Scoreboard { get; } = new();

    /// <summary>-1 for the left arrow, 1 for the right, or 0.</summary>
    public int Steering { get; private set; }

    public void Screenshot(string path)
    {
        using var picture = new RenderTarget2D(GraphicsDevice, Width, Height);
        GraphicsDevice.SetRenderTarget(picture);
        canvas.Paint(script);
        GraphicsDevice.SetRenderTarget(null);
        using FileStream file = File.Create(path);
        picture.SaveAsPng(file, Width, Height);
    }

    protected override void LoadContent()
    {
        canvas = new Canvas(GraphicsDevice);
        script.Start(this);
    }

    protected override void Update(GameTime time)
    {
        KeyboardState keys = Keyboard.GetState();
        if (keys.IsKeyDown(Keys.Escape)) Exit();
        Steering = (keys.IsKeyDown(Keys.Right) ? 1 : 0) - (keys.IsKeyDown(Keys.Left) ? 1 : 0);
        Scripts.Tick(time.ElapsedGameTime.TotalSeconds);
        script.Update(time.ElapsedGameTime.TotalSeconds);
    }

    protected override void Draw(GameTime time) => canvas.Paint(script);

    protected override void Dispose(bool disposing)
    {
        if (disposing) Scripts.Dispose();
        base.Dispose(disposing);
    }
}
