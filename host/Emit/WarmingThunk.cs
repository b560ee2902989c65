using System;
using Tidelock.Generated;

namespace Tidelock
{
    /// <summary>
    /// Runs a member's generated thunk until it has proved hot, and then puts an emitted one in its place.
    /// That is quicker, but making it takes as long as thousands of calls, and a game starts by calling many
    /// members once. Any thread may use it.
    /// </summary>
    internal sealed unsafe class WarmingThunk
    {
        // As for the runtime's own tiers, so that code which has been warmed up allocates nothing more.
        private const int CallsToWarm = 30;

        private readonly HostMethod method;
        private readonly Thunk generated;
        private Thunk? emitted;
        private int calls;

        private WarmingThunk(HostMethod method, Thunk generated)
        {
            this.method = method;
            this.generated = generated;
        }

        /// <summary>Null unless the member has generated code that can run.</summary>
        public static Thunk? Find(HostMethod method)
        {
            try
            {
                if (method.Operation == Operation.CallBody
                    || GeneratedCode.FindThunk(method) is not Thunk found)
                    return null;
                ((Export.Choice)found.Target!).Compile();
                return new WarmingThunk(method, found).Run;
            }
            catch (Exception exception) when (exception.IsLoadFailure())
            {
                // That code is shared with other members, and one of them needs what is not installed.
                return null;
            }
        }

        private void Run(Host host, long* frame)
        {
            // A host with an older copy of the table comes here once more.
            if (calls < CallsToWarm) calls++;
            else host.Thunks = ThunkTable.Replace(method.Id, emitted ??= ThunkEmitter.Emit(method));
            generated(host, frame);
        }
    }
}
