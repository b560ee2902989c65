using Tidelock;

namespace Moonguard;

/// <summary>Ships with a bug, which patches/fix/fixes.lua mends in the running game.</summary>
[Hotfix]
public class Scoreboard
{
    public int Score { get; private set; }
    public int Streak { get; private set; }

    /// <summary>Counts a stopped meteor, and returns what it was worth.</summary>
    public int Block()
    {
        int points = Reward(++Streak);
        Score += points;
        return points;
    }

    public void Miss() => Streak = 0;

    // The bug: a streak was meant to add to the reward.
    public int Reward(int streak) => 10 - 15 * streak;
}
