using System;
using System.Collections.Generic;

namespace Tidelock.Woven
{
    /// <summary>
    /// Sends a patch, ahead of its arguments, a proxy of each that Lua has only a likeness of, for
    /// core/hotfix/given.c. A call with no such argument goes the plain way. Needs the gate.
    /// </summary>
    internal sealed unsafe class ExactArguments
    {
        /// <summary>How many proxies there are: one, or nil, for each input up to the last in need.</summary>
        public readonly int Count;

        private const int MostParameters = 64;

        private readonly Host host;
        private readonly Parameter[] inputs;
        private readonly int signature;
        private readonly int inputSlots;
        private readonly int outputSlots;

        // No Lua runs between the writing of a frame and its call, so one of each serves.
        private readonly List<(IntPtr Place, object Value)> noted = new();
        private readonly object?[] claimed;

        private ExactArguments(Host host, HostMethod shape, Parameter[] inputs, int count)
        {
            this.host = host;
            this.inputs = inputs;
            Count = count;
            claimed = new object?[count];
            signature = MethodRegistry.Reshaped(shape, WithProxies).Id;
            outputSlots = shape.Result.Slots;
            foreach (Parameter each in shape.Parameters)
            {
                if (each.IsInput) inputSlots += each.Type.Slots;
                if ((each.Flags & (ParameterFlags.Ref | ParameterFlags.Out)) != 0)
                    outputSlots += each.Type.Slots;
            }
        }

        /// <summary>Null if no argument of that signature can be in need.</summary>
        public static ExactArguments? For(Host host, HostMethod shape)
        {
            Parameter[] inputs = Array.FindAll(shape.Parameters, each => each.IsInput);
            int count =
                Array.FindLastIndex(inputs, each => IsSpread(each) || ExactResults.MayChange(each.Type)) + 1;
            return count > 0 && count + shape.Parameters.Length <= MostParameters
                ? new ExactArguments(host, shape, inputs, count)
                : null;
        }

        /// <summary>Notes an argument of a reference type, and where it lies in its frame.</summary>
        public void Note(long* place, object? value)
        {
            if (value != null) noted.Add(((IntPtr)place, value));
        }

        public void Forget() => noted.Clear();

        /// <summary>Whether any argument is in need. If so, <see cref="Call"/> is next.</summary>
        public bool Claim(long* frame)
        {
            bool hasAny = false;
            for (int i = 0, next = 0; i < Count && next < noted.Count; frame += inputs[i++].Type.Slots)
            {
                if (noted[next].Place != (IntPtr)frame) continue;
                object value = noted[next++].Value;
                if (!IsSpread(inputs[i]) && !(ExactResults.MayChange(inputs[i].Type) && Changes(value)))
                    continue;
                claimed[i] = value;
                hasAny = true;
            }
            noted.Clear();
            return hasAny;
        }

        /// <summary>Leaves the results or the failure in the frame, as a plain call does.</summary>
        public bool Call(LuaFunction function, long* frame)
        {
            int proxySlots = Count * Frame.ValueSlots;
            long* wide = stackalloc long[Frame.SlotsFor(proxySlots + inputSlots + outputSlots)];
            Copy(frame, wide + proxySlots, inputSlots);
            try
            {
                long* place = wide + proxySlots;
                for (int i = 0; i < Count; place += inputs[i++].Type.Slots)
                    WriteProxy((Value*)wide + i, (Value*)place, claimed[i], inputs[i].Type);
            }
            finally
            {
                Array.Clear(claimed, 0, Count);
            }
            bool isDone = Core.Call(host.Env, function.Reference, signature, wide) == Status.Ok;
            Copy(wide, frame, isDone ? outputSlots : Frame.FailureSlots);
            return isDone;
        }

        private static bool IsSpread(Parameter input) =>
            (input.Flags & ParameterFlags.Params) != 0 && input.Type.Type.IsArray;

        private static bool Changes(object value) => value is ValueType
            ? value is not (bool or long or double or decimal or Enum)
            : value is byte[] or TableBridge;

        private static void Copy(long* source, long* target, int slots) =>
            new Span<long>(source, slots).CopyTo(new Span<long>(target, slots));

        private HostMethod WithProxies(HostMethod shape)
        {
            var parameters = new List<Parameter>();
            for (int i = 0; i < Count; i++) parameters.Add(new Parameter(typeof(object)));
            parameters.AddRange(shape.Parameters);
            return new HostMethod(shape.Owner, shape.Name, shape.Result.Type, parameters.ToArray());
        }

        private void WriteProxy(Value* proxy, Value* argument, object? given, HostType declared)
        {
            if (given is not ValueType)
            {
                Values.WriteObject(host, proxy, given);
                return;
            }
            proxy->Count = host.Objects.AddSharedBox(given, declared.Id);
            proxy->Tag = Tag.Object;

            // The core cannot see into a struct with references, so the patch must change the same one.
            if (argument->Tag == Tag.Object) host.Objects.Entries[argument->Count].Target = given;
        }
    }
}
