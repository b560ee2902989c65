#pragma warning disable CS1591
using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Tidelock.Generated
{
    /// <summary>For generated code only: a Lua value, and the methods that it is to stand for.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public readonly struct Link
    {
        internal readonly BridgeTarget Target;
        internal readonly HostMethod[] Methods;

        internal Link(BridgeTarget target, HostMethod[] methods)
        {
            Target = target;
            Methods = methods;
        }
    }

    /// <summary>
    /// For generated code only: the base of what calls Lua, as an interface or as the target of a delegate.
    /// A method is named by its place in the link. Any thread may use it.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public abstract unsafe class Bridge : TableBridge
    {
        private readonly Host host;
        private readonly HostMethod[] methods;
        private readonly int firstId;

        protected Bridge(Link link) : base(link.Target)
        {
            host = link.Target.Host;
            methods = link.Methods;
            firstId = methods.Length > 0 ? methods[0].Id : 0;
        }

        [MethodImpl(AggressiveInlining)]
        protected static int FrameSize(int going, int coming) =>
            Frame.SlotsFor(going > coming ? going : coming);

        [MethodImpl(AggressiveInlining)]
        protected static void Exit(CallFrame f) => f.Host.Exit();

        public static Exception Unsupported(string method, string problem) =>
            new NotSupportedException($"a Lua table cannot implement {method}: {problem}");

        /// <summary>Takes the gate. The memory must be on the stack.</summary>
        [MethodImpl(AggressiveInlining)]
        protected CallFrame Enter(ref long memory)
        {
            host.Enter();
            fixed (long* slots = &memory) return new CallFrame(host, slots);
        }

        [MethodImpl(AggressiveInlining)]
        protected void Call(CallFrame f) =>
            Check(f, Core.Call(f.Host.Env, Target.Reference, firstId, f.Slots));

        [MethodImpl(AggressiveInlining)]
        protected void CallMember(CallFrame f, int method) =>
            Check(f, Core.CallMember(f.Host.Env, Target.Reference, methods[method].Id, f.Slots));

        [MethodImpl(AggressiveInlining)]
        protected void GetEntry(CallFrame f, int getter) => Check(
            f, Core.TableGet(
                f.Host.Env, Target.Reference, (int)Kind.String, methods[getter].Result.Id, f.Slots));

        [MethodImpl(AggressiveInlining)]
        protected void SetEntry(CallFrame f, int setter) => Check(f, Core.TableSet(
            f.Host.Env, Target.Reference, (int)Kind.String, methods[setter].Parameters[0].Type.Id, f.Slots));

        [MethodImpl(AggressiveInlining)]
        protected T GetPrimitive<T>(string name) => Calls.GetNamed<T>(Target, name);

        [MethodImpl(AggressiveInlining)]
        protected void SetPrimitive<T>(string name, T value) => Calls.SetNamed(Target, name, value);

        protected bool Has(string name) => Defines(name);

        [MethodImpl(AggressiveInlining)]
        private static void Check(CallFrame f, Status status)
        {
            if (status != Status.Ok) throw f.Host.Failure(f.Slots);
        }

        /// <summary>Memory for most frames, which is cheaper than stackalloc.</summary>
        [StructLayout(LayoutKind.Sequential, Size = 12 * Frame.SlotSize)]
        protected struct TwelveSlots
        {
            public long First;
        }
    }
}
