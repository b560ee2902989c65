using System;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// tl_Dispatch: the one way in from the core. It runs on the thread that holds the gate.
    /// </summary>
    internal static unsafe partial class Dispatcher
    {
        private static partial Status Dispatch(void* anchor, int id, long* frame)
        {
            Host host = Anchor.Find(anchor);
            try
            {
                Thunk?[] thunks = host.Thunks;
                Thunk? thunk;
                if ((uint)id < (uint)thunks.Length && (thunk = thunks[id]) != null) thunk(host, frame);
                else DispatchSlowly(host, id, frame);
                return Status.Ok;
            }
            catch (Exception exception)
            {
                return host.Failures.Write(host, (Failure*)frame, exception, id);
            }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void DispatchSlowly(Host host, int id, long* frame)
        {
            if (host.IsAbandoned && (Request)(-id) is not (Request.Release or Request.Dropped))
                throw new ObjectDisposedException(
                    nameof(LuaEnv), "the environment was collected without Dispose");

            if (id < 0)
            {
                host.Requests.Answer((Request)(-id), frame);
                return;
            }
            host.Thunks = ThunkTable.Including(id);
            host.Thunks[id]!(host, frame);
        }
    }
}
