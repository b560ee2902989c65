using System;
using System.Reflection;

namespace Tidelock
{
    /// <summary>The methods that any environment of this process has met. Any thread may use it.</summary>
    internal static class MethodRegistry
    {
        private static readonly Registry<object, HostMethod> All =
            new Registry<object, HostMethod>(firstId: 1);

        public static HostMethod Get(int id) => All[id];

        /// <summary>A method or constructor, as found on the type <paramref name="receiver"/>.</summary>
        public static HostMethod Of(MethodBase method, HostType receiver)
        {
            // A struct has no object to call an inherited method on, so each gets a method of its own.
            HostType owner = receiver.Type.IsValueType && !method.IsStatic ? receiver : DeclarerOf(method);
            return Of(method is ConstructorInfo ? Operation.Construct : Operation.Call, owner, method);
        }

        public static HostMethod Of(MethodBase method) =>
            Of(method, method.ReflectedType is Type type ? TypeRegistry.Of(type) : DeclarerOf(method));

        public static HostMethod BodyOf(MethodInfo method) =>
            Of(Operation.CallBody, DeclarerOf(method), method);

        public static HostMethod Getter(FieldInfo field) => Of(Operation.GetField, DeclarerOf(field), field);

        public static HostMethod Setter(FieldInfo field) => Of(Operation.SetField, DeclarerOf(field), field);

        public static HostMethod DefaultConstructor(HostType type) =>
            Of(Operation.ConstructDefault, type, ".ctor", type.Type);

        public static HostMethod ElementGetter(HostType array) =>
            Of(Operation.GetElement, array, "get_Item", array.Type.GetElementType()!, typeof(int));

        public static HostMethod ElementSetter(HostType array) =>
            Of(Operation.SetElement, array, "set_Item", typeof(void),
                typeof(int), array.Type.GetElementType()!);

        /// <summary>Adds a shape for calls to Lua. The caller keeps it, as each call adds another.</summary>
        public static HostMethod AddSignature(string name, Type result, Type[] parameters)
        {
            var method =
                new HostMethod(Operation.None, TypeRegistry.Get(Kind.Function), name, result, parameters);
            return All.Add(method, method);
        }

        /// <summary>The one shape in which Lua is called in place of <paramref name="method"/>.</summary>
        public static HostMethod Reshaped(HostMethod method, Func<HostMethod, HostMethod> make)
        {
            var key = new Key(Operation.None, method.Owner, method);
            return All.Find(key) ?? All.Add(key, make(method));
        }

        private static HostMethod Of(Operation operation, HostType owner, MemberInfo member)
        {
            var key = new Key(operation, owner, member);
            return All.Find(key) ?? All.Add(key, new HostMethod(operation, owner, member));
        }

        private static HostMethod Of(
            Operation operation, HostType owner, string name, Type result, params Type[] parameters)
        {
            var key = new Key(operation, owner, name);
            return All.Find(key) ?? All.Add(key, new HostMethod(operation, owner, name, result, parameters));
        }

        private static HostType DeclarerOf(MemberInfo member) =>
            TypeRegistry.Of(
                member.DeclaringType ?? throw new NotSupportedException($"{member} belongs to no type"));

        private sealed class Key
        {
            private readonly Operation operation;
            private readonly HostType owner;
            private readonly object member;

            public Key(Operation operation, HostType owner, object member)
            {
                this.operation = operation;
                this.owner = owner;
                this.member = member;
            }

            public override bool Equals(object? other) =>
                other is Key key && operation == key.operation && owner == key.owner
                    && member.Equals(key.member);

            public override int GetHashCode() => member.GetHashCode() + owner.Id * 31 + (int)operation;
        }
    }
}
