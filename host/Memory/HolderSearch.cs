using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock
{
    /// <summary>
    /// Follows fields, breadth first, to the wrappers and bridges of one host. It visits no object twice,
    /// and holds all that it has visited. It needs the gate.
    /// </summary>
    internal sealed class HolderSearch
    {
        // A longer path loses its middle.
        private const int LongestPath = 8;

        private readonly Host host;
        private readonly object? wanted;
        private readonly ReferenceFields fields = new ReferenceFields();
        private readonly HashSet<object> seen = new HashSet<object>(new Identity());
        private readonly Queue<(object Value, Step Step)> queue = new Queue<(object, Step)>();

        public HolderSearch(Host host, object? wanted)
        {
            this.host = host;
            this.wanted = wanted;
        }

        public void AddStatics(Type type)
        {
            foreach (FieldInfo field in fields.Statics(type))
                AddField(field, null, new Step(null, "static " + TypeNames.Short(field.DeclaringType!)));
        }

        /// <summary>Its path starts with its type.</summary>
        public void AddObject(object value) => Add(value, new Step(null, value.GetType()));

        /// <summary>Finds the next owner of a reference, or the wanted object as reference 0.</summary>
        public bool Next(out int reference, out Step path)
        {
            while (queue.Count > 0)
            {
                object value;
                (value, path) = queue.Dequeue();
                if (value is LuaBase owner)
                {
                    reference = owner.Reference;
                    if (owner.Host == host && reference != 0) return true;
                    continue;
                }
                Expand(value, path);
                reference = 0;
                if (value == wanted && path.Before != null) return true;
            }
            (reference, path) = (0, null!);
            return false;
        }

        private void Add(object? value, Step path)
        {
            if (value == null || !fields.MayHold(value.GetType())) return;

            // An owner is reported for each holder, since that is how a cycle shows.
            if (value is LuaBase || value.GetType().IsValueType && path.Before != null || seen.Add(value))
                queue.Enqueue((value, path));
        }

        private void Expand(object value, Step path)
        {
            if (value is Delegate handlers)
            {
                foreach (Delegate handler in handlers.GetInvocationList()) Add(handler.Target, path);
            }
            else if (value is TableBridge bridge)
            {
                Add(bridge.Target, path);
            }
            else if (value is Array array)
            {
                if (!fields.MayHold(array.GetType().GetElementType()!)) return;
                Step element = path.Then("[*]");
                foreach (object? item in array) Add(item, element);
            }
            else
            {
                foreach (FieldInfo field in fields.OfInstances(value.GetType())) AddField(field, value, path);
            }
        }

        private void AddField(FieldInfo field, object? instance, Step path)
        {
            object? value;
            try
            {
                value = field.GetValue(instance);
            }
            catch (Exception)
            {
                // A static constructor has failed, or the runtime cannot reflect on the field.
                return;
            }
            bool isHidden = ReferenceFields.IsFramework(field.DeclaringType!);
            if (value != null) Add(value, isHidden ? path : path.Then(field));
        }

        /// <summary>The end of a path, which shares its beginning with others.</summary>
        internal sealed class Step
        {
            public readonly Step? Before;

            // Text, a type or a field, which is put into words only if the path is used.
            private readonly object label;
            private readonly int length;

            public Step(Step? before, object label)
            {
                Before = before;
                this.label = label;
                length = before == null ? 1 : before.length + 1;
            }

            public Step Then(object next) =>
                new Step(length <= LongestPath ? this : new Step(Before!.Before, " ... "), next);

            public override string ToString() => Before?.ToString() + label switch
            {
                FieldInfo field => "." + ReferenceFields.NameOf(field),
                Type type => TypeNames.Short(type),
                _ => (string)label,
            };
        }

        private sealed class Identity : IEqualityComparer<object>
        {
            public new bool Equals(object? left, object? right) => left == right;

            public int GetHashCode(object value) => RuntimeHelpers.GetHashCode(value);
        }
    }
}
