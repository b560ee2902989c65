using System;

namespace Tidelock
{
    /// <summary>
    /// Answers the requests that concern what is alive. A host owns it, and it needs the gate.
    /// </summary>
    internal sealed unsafe class Lifetimes
    {
        private static readonly HolderSearch.Step UnknownHolder = new HolderSearch.Step(null, "C#");

        private readonly Host host;
        private readonly Func<object, bool>? isAlive;
        private HolderSearch? search;

        public Lifetimes(Host host, Shared* shared, LuaOptions options)
        {
            this.host = host;
            isAlive = options.IsAlive;
            shared->HasLivenessTest = isAlive != null ? 1 : 0;
            CollectionWatch.Start(host.Dropped);
        }

        public void Answer(Request request, long* frame)
        {
            switch (request)
            {
                case Request.Destroyed:
                    frame[0] = FindDestroyed((int)frame[0], (int)frame[1]);
                    break;
                case Request.ShrinkObjects:
                    // An outer call may have handles in a frame.
                    frame[0] = host.IsOutermost && host.Objects.Shrink(forgetsPeak: frame[0] != 0) ? 1 : 0;
                    break;
                case Request.ShrinkReferences:
                    host.Owners.Shrink();
                    host.Dropped.Shrink();
                    host.Scheduler.Shrink();
                    break;
                case Request.Cycles:
                    CycleMirror.Collect(host, frame);
                    break;
                default:
                    WriteHolding((Value*)frame, (Search)frame[0], (int)frame[1]);
                    break;
            }
        }

        /// <summary>Whether a method that threw was called on a destroyed object. Never throws.</summary>
        public bool IsOnDestroyed(HostMethod? method, long* frame)
        {
            if (method == null || method.IsStatic || method.Owner.Kind != Kind.Class) return false;
            try
            {
                int handle = (int)frame[0];
                return FindDestroyed(handle, handle + 1) != 0
                    && method.Owner.Type.IsInstanceOfType(host.Objects.Entries[handle].Target);
            }
            catch (Exception)
            {
                return false;
            }
        }

        // The test is a user's code, so the table may change while it runs.
        private int FindDestroyed(int handle, int end)
        {
            for (; isAlive != null && handle < end; handle++)
            {
                if (host.Objects.FindShared(handle) is object target && !isAlive(target)
                    && host.Objects.FindShared(handle) == target)
                    return handle;
            }
            return 0;
        }

        private void WriteHolding(Value* answer, Search step, int id)
        {
            answer->Tag = Tag.Nil;
            switch (step)
            {
                case Search.Begin:
                    GC.Collect();
                    search = new HolderSearch(host, host.Objects.Entries[id].Target);
                    break;
                case Search.Statics:
                    search?.AddStatics(TypeRegistry.Get(id).Type);
                    break;
                case Search.Object:
                    search?.AddObject(host.Objects.Entries[id].Target!);
                    break;
                case Search.Held:
                    if (!host.Owners.IsOrphan(id)) WriteHolding(answer, id, UnknownHolder);
                    return;
                case Search.End:
                    search = null;
                    break;
            }
            if (search != null && search.Next(out int reference, out var path))
                WriteHolding(answer, reference, path);
        }

        private void WriteHolding(Value* answer, int reference, HolderSearch.Step path)
        {
            answer->Tag = Tag.Integer;
            answer->As = reference;
            host.Scratch.WriteText(answer + 1, path.ToString());
        }
    }
}
