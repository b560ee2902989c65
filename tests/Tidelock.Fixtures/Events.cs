using System;

namespace Fixtures
{
    public class Bell
    {
        public Action<string> listeners;
        public int adds, removes;

        public static event Action<string> Announced;
        public event Action<string> Rung;
        public event EventHandler<EventArgs> Polished;

        public event Action Counted
        {
            add => adds++;
            remove => removes++;
        }

        public bool IsSilent => Rung == null;

        public static void Announce(string text) => Announced?.Invoke(text);

        public void Ring(string text) => Rung?.Invoke(text);
        public void Polish() => Polished?.Invoke(this, EventArgs.Empty);
    }

    public class DoorBell : Bell { }
}
