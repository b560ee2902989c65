using System;

namespace Tidelock.Generated
{
    /// <summary>Thunks for what any script may reach and no user can mark.</summary>
    internal static unsafe class SharedThunks
    {
        public static Thunk? Find(HostMethod method)
        {
            Type owner = method.Owner.Type;
            if (owner == typeof(Array) && method.Name == "get_Length")
                return (host, frame) => *frame = Frames.This<Array>(new CallFrame(host, frame)).Length;
            if (!owner.IsSubclassOf(typeof(Cursor))) return null;
            if (method.Name == nameof(Cursor<object>.Dispose))
                return (host, frame) => Frames.This<Cursor>(new CallFrame(host, frame)).Close();
            return (host, frame) => Frames.This<Cursor>(new CallFrame(host, frame)).Step(host, frame);
        }
    }
}
