using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Tidelock.Weaver
{
    /// <summary>
    /// Writes the calls that drive a HotfixMachine, for an async method that returns a type with a builder of
    /// its own. Its patch runs as one that returns a Task does.
    /// </summary>
    internal sealed class TaskLikeWriter
    {
        private const string Machine = "HotfixMachine`2";

        private readonly HostMembers host;
        private readonly TypeDefinition builderDefinition;
        private readonly TypeReference builder;
        private readonly TypeReference machine;
        private readonly TypeReference[] result;

        public TaskLikeWriter(HostMembers host, MethodDefinition method)
        {
            this.host = host;
            result = (method.ReturnType as GenericInstanceType)?.GenericArguments.ToArray()
                ?? new TypeReference[0];
            builderDefinition = BuilderOf(method)!.Definition();
            builder = host.Module.ImportReference(builderDefinition).With(result);
            machine = host.Type(Machine)
                .With(new[] { builder, result.FirstOrDefault() ?? host.Module.TypeSystem.Object });
        }

        /// <summary>What the patch returns.</summary>
        public TypeReference Task => result.Length == 0 ? host.Task : host.TaskOf(result[0]);

        /// <summary>Null unless it is an async method whose kind of task the core cannot make.</summary>
        public static TypeReference? BuilderOf(MethodDefinition method)
        {
            const string mark = "System.Runtime.CompilerServices.AsyncMethodBuilderAttribute";
            if (!method.HasCompilerMark("AsyncStateMachine") || method.ReturnType.IsVoid()
                || method.ReturnType.IsTask())
                return null;
            CustomAttribute? found = method.Attribute(mark) ?? method.ReturnType.Definition().Attribute(mark);
            return (TypeReference?)found?.ConstructorArguments[0].Value;
        }

        /// <summary>Replaces the Task on top by the method's own result.</summary>
        public void Convert(ILProcessor il, MethodDefinition step)
        {
            KeepAwaiter(il);
            WriteStep(step);
            var running = new VariableDefinition(machine);
            il.Body.Variables.Add(running);
            TypeReference stepper =
                host.Type(Machine + "/Stepper").With(((GenericInstanceType)machine).GenericArguments);
            il.Emit(OpCodes.Ldnull);
            il.Emit(OpCodes.Ldftn, step.From(il.Body.Method));
            il.Emit(OpCodes.Newobj, host.Method(Machine + "/Stepper", ".ctor").On(stepper));
            il.Emit(OpCodes.Newobj, OfMachine(".ctor"));
            il.Emit(OpCodes.Stloc, running);

            il.Emit(OpCodes.Ldloc, running);
            il.Emit(OpCodes.Call, OfBuilder("Create"));
            il.Emit(OpCodes.Stfld, BuilderField());
            LoadBuilder(il, il.Create(OpCodes.Ldloc, running));
            il.Emit(OpCodes.Ldloca, running);
            il.Emit(OpCodes.Call, OfBuilder("Start").With(new[] { machine }));
            LoadBuilder(il, il.Create(OpCodes.Ldloc, running));
            il.Emit(OpCodes.Call, OfBuilder("get_Task"));
        }

        // The patch may await the original's result.
        private void KeepAwaiter(ILProcessor il)
        {
            TypeReference awaitable = il.Body.Method.ReturnType;
            il.Emit(OpCodes.Call, host.Root("Members", awaitable));
            var getter = awaitable.Definition().Methods.FirstOrDefault(each => each.Name == "GetAwaiter");
            if (getter == null) return;
            TypeReference awaiter = getter.ReturnType.Substitute(awaitable);
            il.Emit(OpCodes.Call, host.Root("Members", host.Module.ImportReference(awaiter, il.Body.Method)));
        }

        private void WriteStep(MethodDefinition step)
        {
            MethodReference mustWait = OfMachine("MustWait");
            var awaiter = new VariableDefinition(mustWait.Parameters[0].ParameterType.Referent());
            step.Parameters.Add(new ParameterDefinition(machine));
            step.Body.Variables.Add(awaiter);
            step.Body.InitLocals = true;
            ILProcessor il = step.Body.GetILProcessor();
            Instruction ended = il.Create(OpCodes.Ldarg_0), succeeded = il.Create(OpCodes.Pop);

            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldloca, awaiter);
            il.Emit(OpCodes.Call, mustWait);
            il.Emit(OpCodes.Brfalse, ended);
            LoadBuilder(il, il.Create(OpCodes.Ldarg_0));
            il.Emit(OpCodes.Ldloca, awaiter);
            il.Emit(OpCodes.Ldarga, step.Parameters[0]);
            il.Emit(OpCodes.Call,
                OfBuilder("AwaitUnsafeOnCompleted").With(new[] { awaiter.VariableType, machine }));
            il.Emit(OpCodes.Ret);

            LoadBuilder(il, ended);
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Call, OfMachine("Failure"));
            il.Emit(OpCodes.Dup);
            il.Emit(OpCodes.Brfalse, succeeded);
            il.Emit(OpCodes.Call, OfBuilder("SetException"));
            il.Emit(OpCodes.Ret);

            il.Append(succeeded);
            if (result.Length > 0)
            {
                il.Emit(OpCodes.Ldarg_0);
                il.Emit(OpCodes.Call, OfMachine("Result"));
            }
            il.Emit(OpCodes.Call, OfBuilder("SetResult"));
            il.Emit(OpCodes.Ret);
        }

        private void LoadBuilder(ILProcessor il, Instruction loadMachine)
        {
            il.Append(loadMachine);
            il.Emit(builderDefinition.IsValueType ? OpCodes.Ldflda : OpCodes.Ldfld, BuilderField());
        }

        private FieldReference BuilderField() =>
            new("Builder", machine.GetElementType().GenericParameters[0], machine);

        private MethodReference OfMachine(string name) => host.Method(Machine, name).On(machine);

        private MethodReference OfBuilder(string name) => host.Module.ImportReference(
            builderDefinition.Methods.First(each => each.IsPublic && each.Name == name)).On(builder);
    }
}
