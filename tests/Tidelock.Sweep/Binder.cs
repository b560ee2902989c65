using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Tidelock.Sweep
{
    /// <summary>Takes members along the path of a script's first call, and stops short of the call.</summary>
    sealed class Binder : IDisposable
    {
        const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        // Mono compiles a dynamic method when its delegate is made. .NET waits for the first call.
        static readonly bool CompilesLazily = Type.GetType("Mono.Runtime") == null;
        static readonly MethodInfo? HandleOf = typeof(DynamicMethod)
            .GetMethod("GetMethodDescriptor", BindingFlags.NonPublic | BindingFlags.Instance);

        readonly Tally tally;
        readonly LuaEnv env = new LuaEnv();
        readonly Action<MethodBase> describeInCore;
        readonly HashSet<HostMethod> seen = new HashSet<HostMethod>();

        public Binder(Tally tally)
        {
            this.tally = tally;
            describeInCore = env.LoadString<Action<MethodBase>>("xlua.tofunction(...)");
        }

        public void Dispose() => env.Dispose();

        public void Bind(Type definition) => Guard(definition, () =>
        {
            HostType type = TypeRegistry.Of(Samples.Close(definition));
            if (type.Type.ContainsGenericParameters)
            {
                tally.Untried();
                return;
            }
            foreach (MemberInfo member in type.Type.GetMembers(Declared))
                Guard($"{type.Type}: {member.Name}", () => Bind(type, member));
            if (type.Invoke != null || type.Type.IsInterface) Bridge(type);
        });

        // Properties and events are met as their accessors, and nested types by themselves.
        void Bind(HostType type, MemberInfo member)
        {
            switch (member)
            {
                case MethodBase method:
                    HostMethod? found = Find(type, method, method.IsStatic || method is ConstructorInfo)
                        .Methods.FirstOrDefault(each => method.Equals(each.Member));
                    if (found == null) tally.Fault($"{type.Type}: {method}", "its name does not lead to it");
                    else Bind(found);
                    break;
                case FieldInfo { IsSpecialName: false } field:
                    Member accessors = Find(type, field, field.IsStatic);
                    if (accessors.Kind == MemberKind.Constant) tally.Bound();
                    else Bind(accessors.Getter!);
                    if (accessors.Setter != null) Bind(accessors.Setter);
                    break;
            }
        }

        static Member Find(HostType type, MemberInfo member, bool isStatic) =>
            Members.Find(type, member.Name, isStatic ? FindFlags.Static : 0);

        void Bind(HostMethod method)
        {
            if (!seen.Add(method)) return;
            if (method.Member is MethodBase declaration) describeInCore(declaration);
            if (method.Problem != null) tally.Refused(method, method.Problem);
            else if (method.TypeParameterCount == 0) Compile(method);
            else if (Samples.Close(method) is HostMethod made) Bind(made);
            else tally.Untried();
        }

        void Compile(HostMethod method)
        {
            Thunk thunk = ThunkTable.Including(method.Id)[method.Id]!;
            if (CompilesLazily)
                RuntimeHelpers.PrepareMethod((RuntimeMethodHandle)HandleOf!.Invoke(thunk.Method, null)!);
            tally.Bound();
        }

        // The other direction: a Lua function as the delegate, or a table as the interface.
        void Bridge(HostType type)
        {
            try
            {
                CodeSource.Current.MakeBridgeFactory(type);
                tally.Bound();
            }
            catch (NotSupportedException refusal)
            {
                tally.Refused(type, "Lua cannot implement it: " + refusal.Message);
            }
        }

        void Guard(object subject, Action bind)
        {
            try
            {
                bind();
            }
            catch (Exception exception)
            {
                tally.Fault(subject, exception.ToString());
            }
        }
    }
}
