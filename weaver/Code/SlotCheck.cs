using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;
using Tidelock.Woven;

namespace Tidelock.Weaver
{
    /// <summary>
    /// The only change to a method's own code:
    /// <c>if (slot != null &amp;&amp; Enter(slot) is HotfixCall call) return Stub(call, this, arguments);</c>
    /// </summary>
    internal static class SlotCheck
    {
        private const int HiddenLine = 0xFEEFEE;

        // Mono inlines only what has fewer bytes of IL than this.
        private const int InlinedSize = 20;

        public static bool IsIn(MethodDefinition method) => method.Body.Instructions.Any(
            each => each.Operand is FieldReference field && TypeWeaver.HoldsSlots(field.DeclaringType));

        public static IEnumerable<Instruction> Arguments(MethodDefinition method)
        {
            OpCode[] shortest = { OpCodes.Ldarg_0, OpCodes.Ldarg_1, OpCodes.Ldarg_2, OpCodes.Ldarg_3 };
            int self = method.HasThis ? 1 : 0;
            return Enumerable.Range(0, self + method.Parameters.Count).Select(index => index < shortest.Length
                ? Instruction.Create(shortest[index])
                : Instruction.Create(OpCodes.Ldarg_S, method.Parameters[index - self]));
        }

        public static void Add(
            MethodDefinition method, FieldReference slot, MethodReference enter, MethodReference stub,
            StandInRole role)
        {
            MethodBody body = method.Body;
            if (body.CodeSize < InlinedSize && !method.NoInlining && !method.NoOptimization)
                method.AggressiveInlining = true;

            // A constructor is patched at its end, and a finalizer goes on after its patch.
            Instruction rest = method.IsConstructor ? Instruction.Create(OpCodes.Ret) : body.Instructions[0];
            Instruction declined = Instruction.Create(OpCodes.Pop);
            var check = new List<Instruction>
            {
                Instruction.Create(OpCodes.Ldsfld, slot),
                Instruction.Create(OpCodes.Brfalse, rest),
                Instruction.Create(OpCodes.Ldsfld, slot),
                Instruction.Create(OpCodes.Call, enter),
                Instruction.Create(OpCodes.Dup),
                Instruction.Create(OpCodes.Brfalse, declined),
            };
            check.AddRange(Arguments(method));
            check.Add(Instruction.Create(OpCodes.Call, stub));
            check.Add(role.HasFlag(StandInRole.Observer)
                ? Instruction.Create(OpCodes.Br, rest)
                : Instruction.Create(OpCodes.Ret));
            check.Add(declined);

            if (method.IsConstructor) Append(body, check.Append(rest).ToList());
            else Prepend(body, check);
        }

        // The distance of each old branch stays as it was, so a short one still reaches.
        private static void Prepend(MethodBody body, List<Instruction> check)
        {
            for (int i = 0; i < check.Count; i++) body.Instructions.Insert(i, check[i]);
            MethodDebugInformation symbols = body.Method.DebugInformation;
            if (symbols.Scope != null) symbols.Scope.Start = new InstructionOffset(check[0]);
            Hide(symbols, check[0], 0);
        }

        private static void Append(MethodBody body, List<Instruction> check)
        {
            body.SimplifyMacros();
            foreach (Instruction exit in body.Instructions.Where(each => each.OpCode == OpCodes.Ret))
            {
                exit.OpCode = OpCodes.Br;
                exit.Operand = check[0];
            }
            foreach (ExceptionHandler handler in body.ExceptionHandlers) handler.HandlerEnd ??= check[0];
            check.ForEach(body.Instructions.Add);
            body.OptimizeMacros();
            Hide(body.Method.DebugInformation, check[0], body.Method.DebugInformation.SequencePoints.Count);
        }

        // A debugger then steps over the check.
        private static void Hide(MethodDebugInformation symbols, Instruction start, int index)
        {
            if (!symbols.HasSequencePoints) return;
            var point = new SequencePoint(start, symbols.SequencePoints[0].Document);
            point.StartLine = point.EndLine = HiddenLine;
            symbols.SequencePoints.Insert(index, point);
        }
    }
}
