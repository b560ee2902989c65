using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Tidelock.Woven
{
    /// <summary>
    /// How one woven method, or one instantiation of it, calls its patch. Its slot owns it. Woven code gets
    /// it with the gate held, writes a frame, runs it, reads the results, and exits.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed partial class HotfixCall
    {
        internal readonly HostMethod Original;

        private readonly Host host;
        private readonly int signature;
        private readonly int frameSize;

        // Null for a signature whose values all come back from Lua as they went.
        private readonly ExactArguments? arguments;
        private readonly ExactResults? results;

        // A binder makes the function to call, given the signature, the original and the type arguments.
        private volatile LuaFunction? binder;
        private LuaFunction? function;

        // Takes what the caller gave as well. Null if the patch has no original to pass that to.
        private LuaFunction? exactFunction;

        internal HotfixCall(Host host, HostMethod original, ExactResults results)
        {
            this.host = host;
            Original = original;
            HostMethod shape = MethodRegistry.Reshaped(original, SignatureOf);
            signature = shape.Id;
            int slots = shape.Result.Slots;
            foreach (Parameter parameter in shape.Parameters) slots += parameter.Type.Slots;
            frameSize = Frame.SlotsFor(slots) * Frame.SlotSize;
            arguments = ExactArguments.For(host, shape);
            this.results = ExactResults.AreNeededBy(original) ? results : null;
        }

        // An exception on the finalizer's thread would end the process.
        private bool IsFinalizer => Original.Name == "Finalize" && Original.Parameters.Length == 0
            && (StandInAttribute.Of(Original.Member!)!.Role & StandInRole.Observer) != 0;

        /// <summary>Lets the task of an `async void` method's patch fail as that method would.</summary>
        public static void Forget(Task? task)
        {
            static async void Await(Task task)
            {
                try
                {
                    await task;
                }
                catch (OperationCanceledException)
                {
                    // Disposing the environment cancels a patch that waits, and must not end the process.
                }
            }

            if (task != null) Await(task);
        }

        /// <summary>In bytes.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int FrameSize() => frameSize;

        /// <summary>Calls the patch.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public unsafe void Run(long* frame)
        {
            bool isDone = exactFunction != null && arguments!.Claim(frame)
                ? arguments.Call(exactFunction, frame)
                : Core.Call(host.Env, function!.Reference, signature, frame) == Status.Ok;
            if (!isDone) Fail(frame);
        }

        /// <summary>Gives up the gate.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Exit()
        {
            arguments?.Forget();
            results?.Exit();
            host.Exit();
        }

        /// <summary>Needs the gate, unless no other thread has this yet.</summary>
        internal void Use(LuaFunction? next)
        {
            if (binder == next) return;
            binder = next;
            function?.Dispose();
            exactFunction?.Dispose();
            function = exactFunction = null;
        }

        internal HotfixCall? Enter()
        {
            if (binder == null) return null;
            try
            {
                host.Enter();
            }
            catch (ObjectDisposedException)
            {
                // Another thread closed the environment after this one had read the slot.
                return null;
            }
            catch (TimeoutException late) when (IsFinalizer)
            {
                Report(late);
                return null;
            }
            if (function == null && !Bind()) return null;
            results?.Enter();
            return this;
        }

        // A static method that takes `this` first.
        private static HostMethod SignatureOf(HostMethod original)
        {
            StandInRole role = StandInAttribute.Of(original.Member!)!.Role;
            ParameterFlags kept = (role & StandInRole.Observer) != 0
                ? ParameterFlags.Params
                : ParameterFlags.Params | ParameterFlags.Ref | ParameterFlags.Out;
            ParameterFlags self = (role & StandInRole.ChangesSelf) != 0
                ? ParameterFlags.Ref
                : ParameterFlags.None;

            var parameters = new List<Parameter>();
            if (!original.IsStatic) parameters.Add(new Parameter(original.Owner.Type, self));
            foreach (Parameter each in original.Parameters)
                parameters.Add(new Parameter(each.Type.Type, each.Flags & kept));
            if (role == StandInRole.Iterator)
                parameters.Add(new Parameter(typeof(LuaTable), ParameterFlags.Out));

            Type result = original.Result.Type;
            if (role is StandInRole.AsyncVoid or StandInRole.TaskLike)
                result = result.IsGenericType
                    ? typeof(Task<>).MakeGenericType(result.GenericTypeArguments)
                    : typeof(Task);
            return new HostMethod(original.Owner, original.Name, result, parameters.ToArray());
        }

        // Keeps the gate only if there is a function to call.
        private bool Bind()
        {
            try
            {
                var request = new List<object> { signature, Original.Id, arguments?.Count ?? 0 };
                request.AddRange(((MethodInfo)Original.Member!).GetGenericArguments());
                request.AddRange(Original.Owner.Type.GenericTypeArguments);

                // Lua's finalizers may run meanwhile, and change the patch or call the method.
                while (function == null && binder is LuaFunction asked)
                {
                    object?[] made = asked.Call(request.ToArray());
                    if (function == null && binder == asked)
                    {
                        function = (LuaFunction)made[0]!;
                        exactFunction = made.Length > 1 ? (LuaFunction)made[1]! : null;
                    }
                    else
                    {
                        foreach (object? each in made) ((LuaFunction)each!).Dispose();
                    }
                }
                return function != null;
            }
            finally
            {
                if (function == null) host.Exit();
            }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private unsafe void Fail(long* frame)
        {
            LuaException failure = host.Failure(frame);
            if (!IsFinalizer) throw failure;
            Report(failure);
        }

        private void Report(Exception failure) =>
            host.Print($"the patch of {Original} failed: {failure.Message}");
    }
}
