using System.Diagnostics;
using System.Threading;

namespace Tidelock
{
    /// <summary>Asks the core for a sample about every millisecond. A host owns it.</summary>
    internal sealed unsafe class ProfileTimer
    {
        private Shared* shared;

        public ProfileTimer(Shared* shared)
        {
            this.shared = shared;
            shared->ProfileClock = 0;
            new Thread(Run) { IsBackground = true, Name = "Tidelock profiler" }.Start();
        }

        /// <summary>After this, the shared memory may be freed.</summary>
        public void Stop()
        {
            lock (this) shared = null;
        }

        private void Run()
        {
            for (var clock = Stopwatch.StartNew(); ; Thread.Sleep(1))
            {
                lock (this)
                {
                    if (shared == null) return;
                    shared->ProfileClock = (uint)(long)(clock.Elapsed.TotalMilliseconds * 1000);
                    shared->Interrupt = 1;
                }
            }
        }
    }
}
