using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;
using Tidelock.Woven;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Writes the method that calls a patch, which needs no JIT: it fills a frame, runs it and reads the
    /// results, all through the HotfixCall that is its first argument.
    /// </summary>
    internal sealed class StubWriter
    {
        private const int ValueSlots = 3;

        private readonly HostMembers host;
        private readonly MethodDefinition method;
        private readonly StandInRole role;
        private readonly MethodDefinition stub;
        private readonly ILProcessor il;
        private readonly VariableDefinition frame;
        private readonly VariableDefinition next;

        public StubWriter(HostMembers host, MethodDefinition method, StandInRole role, MethodDefinition stub)
        {
            this.host = host;
            this.method = method;
            this.role = role;
            this.stub = stub;
            il = stub.Body.GetILProcessor();
            frame = Local(new PointerType(host.Module.TypeSystem.Int64));
            next = Local(frame.VariableType);
        }

        /// <summary>Equal for two methods of one type if they would get the same stub.</summary>
        public static string Signature(MethodDefinition method, StandInRole role)
        {
            // Two assemblies may each have a type of one name.
            static string Name(TypeReference type) => type.FullName + "," + type.Scope.Name;
            var parameters = method.Parameters.Select(x => $"{x.IsIn} {x.IsOut} {Name(x.ParameterType)}");
            return $"{role} {method.HasThis} {Name(method.ReturnType)} {string.Join(" ", parameters)}";
        }

        public void Write(AddedMethods added)
        {
            DeclareParameters();
            stub.NoInlining = true;
            stub.Body.InitLocals = false;
            bool isAsyncVoid = role.HasFlag(StandInRole.AsyncVoid);
            var taskLike = role.HasFlag(StandInRole.TaskLike) ? new TaskLikeWriter(host, method) : null;
            TypeReference resultType = isAsyncVoid ? host.Task : taskLike?.Task ?? stub.ReturnType;
            VariableDefinition? result = resultType.IsVoid() ? null : Local(resultType);

            AllocateFrame(resultType);
            int tryStart = stub.Body.Instructions.Count;
            var loans = WriteArguments();
            CallHost("Run", frame);
            ReadResults(result, loans);

            Instruction end = il.Create(OpCodes.Nop);
            il.Emit(OpCodes.Leave, end);
            int finallyStart = stub.Body.Instructions.Count;
            CallHost("Exit");
            il.Emit(OpCodes.Endfinally);
            il.Append(end);
            if (resultType.IsTask()) KeepTasks(resultType);
            if (result != null) il.Emit(OpCodes.Ldloc, result);
            if (isAsyncVoid) il.Emit(OpCodes.Call, host.Call("Forget"));
            taskLike?.Convert(
                il, added.Declare("Step", MethodAttributes.Static, host.Module.TypeSystem.Void));
            il.Emit(OpCodes.Ret);

            stub.Body.ExceptionHandlers.Add(new ExceptionHandler(ExceptionHandlerType.Finally)
            {
                TryStart = stub.Body.Instructions[tryStart],
                TryEnd = stub.Body.Instructions[finallyStart],
                HandlerStart = stub.Body.Instructions[finallyStart],
                HandlerEnd = end,
            });
            stub.Body.OptimizeMacros();
        }

        // Only the runtime knows the size of a struct.
        private static bool FitsValue(TypeReference type) =>
            type.IsPrimitive || type.IsVoid() || !(type.IsValueType || type.IsGenericParameter);

        // From here on the stub's parameters say which way each value goes, as the method's do.
        private void DeclareParameters()
        {
            const ParameterAttributes both = ParameterAttributes.In | ParameterAttributes.Out;
            TypeReference self = method.DeclaringType.Self();
            stub.Parameters.Add(new ParameterDefinition(host.Type("HotfixCall")));
            if (method.HasThis)
            {
                var direction = role.HasFlag(StandInRole.ChangesSelf) ? both : ParameterAttributes.In;
                stub.Parameters.Add(
                    new("self", direction, self.IsValueType ? new ByReferenceType(self) : self));
            }
            foreach (ParameterDefinition each in method.Parameters)
            {
                TypeReference type = each.ParameterType.Bare();
                ParameterAttributes direction = !type.IsByReference || role.HasFlag(StandInRole.Observer)
                    ? ParameterAttributes.In
                    : each.IsIn == each.IsOut ? both : each.Attributes & both;
                stub.Parameters.Add(new(each.Name, direction, type));
            }
        }

        private void AllocateFrame(TypeReference result)
        {
            var types = stub.Parameters.Skip(1).Select(each => each.ParameterType.Referent()).Append(result);
            if (types.Count() * ValueSlots < WovenNames.FixedSlots && types.All(FitsValue))
            {
                il.Emit(OpCodes.Ldloca, Local(host.Type("HotfixFrame")));
                il.Emit(OpCodes.Conv_U);
            }
            else
            {
                CallHost("FrameSize");
                il.Emit(OpCodes.Conv_U);
                il.Emit(OpCodes.Localloc);
            }
            il.Emit(OpCodes.Stloc, frame);
        }

        // Gives, for each writable span, the local that holds the array lent in its place.
        private Dictionary<ParameterDefinition, VariableDefinition> WriteArguments()
        {
            var loans = new Dictionary<ParameterDefinition, VariableDefinition>();
            Rewind();
            foreach (ParameterDefinition parameter in stub.Parameters.Skip(1).Where(each => each.IsIn))
            {
                TypeReference type = parameter.ParameterType.Referent();
                il.Emit(OpCodes.Ldarg_0);
                il.Emit(OpCodes.Ldloca, next);
                il.Emit(OpCodes.Ldarg, parameter);
                if (parameter.ParameterType.IsByReference) il.Emit(OpCodes.Ldobj, type);

                if (method.HasThis && parameter.Index == 1 && !type.IsValueType)
                {
                    il.Emit(OpCodes.Call, host.Call("WriteSelf"));
                }
                else if (type.IsSpan())
                {
                    il.Emit(OpCodes.Call, host.Call("Lend", type.FirstArgument()));
                    il.Emit(OpCodes.Stloc, loans[parameter] = Local(new ArrayType(type.FirstArgument())));
                }
                else
                {
                    FrameValues.Write(il, host, type);
                }
            }
            return loans;
        }

        private void ReadResults(
            VariableDefinition? result, Dictionary<ParameterDefinition, VariableDefinition> loans)
        {
            Rewind();
            if (result != null)
            {
                Read(result.VariableType);
                if (role.HasFlag(StandInRole.Iterator)) ReadGenerator(result.VariableType);
                il.Emit(OpCodes.Stloc, result);
            }
            foreach (ParameterDefinition parameter in stub.Parameters)
            {
                TypeReference type = parameter.ParameterType.Referent();
                if (loans.TryGetValue(parameter, out var loan))
                {
                    il.Emit(OpCodes.Ldloc, loan);
                    il.Emit(OpCodes.Ldarg, parameter);
                    il.Emit(OpCodes.Call, host.Call("TakeBack", type.FirstArgument()));
                }
                else if (parameter.IsOut)
                {
                    il.Emit(OpCodes.Ldarg, parameter);
                    Read(type);
                    il.Emit(OpCodes.Stobj, type);
                }
            }
        }

        private void KeepTasks(TypeReference task) => il.Emit(
            OpCodes.Call,
            task.IsGenericInstance ? host.Root("TasksOf", task.FirstArgument()) : host.Root("Tasks"));

        private void ReadGenerator(TypeReference type)
        {
            TypeReference element = type.IsGenericInstance
                ? type.FirstArgument()
                : host.Module.TypeSystem.Object;
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldloca, next);
            il.Emit(OpCodes.Call, host.Call("OrGenerator", type, element));
        }

        private void Read(TypeReference type)
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldloca, next);
            FrameValues.Read(il, host, type);
        }

        private void Rewind()
        {
            il.Emit(OpCodes.Ldloc, frame);
            il.Emit(OpCodes.Stloc, next);
        }

        private void CallHost(string name, VariableDefinition? argument = null)
        {
            il.Emit(OpCodes.Ldarg_0);
            if (argument != null) il.Emit(OpCodes.Ldloc, argument);
            il.Emit(OpCodes.Call, host.Call(name));
        }

        private VariableDefinition Local(TypeReference type)
        {
            var local = new VariableDefinition(type);
            stub.Body.Variables.Add(local);
            return local;
        }
    }
}
