// Strict mode refuses this script unless the generator ran.
using Tidelock;

LuaCode.Mode = CodeMode.Strict;
using var env = new LuaEnv();
env.DoString("print('Sum: ' .. CS.Grid.Measure(function(cell) return cell.X + cell.Y end))");

public record struct Cell(int X, int Y);

[LuaCallCSharp]
public static class Grid
{
    public static int Measure(Func<Cell, int> measure) => measure(new Cell(3, 4));
}
