using System;
using System.Collections;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>What a type holds as a collection, and how to make one. Immutable.</summary>
    internal sealed class CollectionShape
    {
        private static readonly CollectionShape None = new CollectionShape(false, null, null, null);

        public readonly bool IsEnumerable;

        /// <summary>Null unless it is a dictionary.</summary>
        public readonly HostType? Key;
        public readonly HostType? Element;

        /// <summary>The type to make from a run of elements, or null if the host cannot.</summary>
        public readonly Type? Concrete;

        private CollectionShape(bool isEnumerable, Type? key, Type? element, Type? concrete)
        {
            IsEnumerable = isEnumerable;
            Key = key == null ? null : TypeRegistry.Of(key);
            Element = element == null ? null : TypeRegistry.Of(element);
            if (Element is { IsStorable: true }) Concrete = concrete;
        }

        /// <summary>Whether making one runs no user's code, such as an Add or a GetHashCode.</summary>
        public bool IsInert
        {
            get
            {
                if (Concrete is not { IsGenericType: true }) return Concrete is { IsArray: true };
                Type definition = Concrete.GetGenericTypeDefinition();
                bool isHashed = definition == typeof(Dictionary<,>) || definition == typeof(HashSet<>);
                return definition == typeof(List<>)
                    || (isHashed && (Key ?? Element)!.Kind is <= Kind.String or Kind.Enum);
            }
        }

        public static CollectionShape Of(HostType host)
        {
            Type type = host.Type;
            if (host.Kind == Kind.Span)
                return new CollectionShape(false, null, type.GenericTypeArguments[0], host.Inner!.Type);
            if (!host.IsStorable || !typeof(IEnumerable).IsAssignableFrom(type)) return None;
            if (type.IsArray)
                return new CollectionShape(true, null, type.GetElementType(), type.IsSZArray ? type : null);

            Type[]? pair = Arguments(type, typeof(IDictionary<,>))
                ?? Arguments(type, typeof(IReadOnlyDictionary<,>));
            if (pair == null && typeof(IDictionary).IsAssignableFrom(type))
                pair = new[] { typeof(object), typeof(object) };
            if (pair != null) return new CollectionShape(true, pair[0], pair[1], ConcreteMap(type, pair));

            Type element = Arguments(type, typeof(IEnumerable<>))?[0] ?? typeof(object);
            if (!TypeRegistry.Of(element).IsStorable) return None;
            return new CollectionShape(true, null, element, ConcreteSequence(type, element));
        }

        private static Type? ConcreteMap(Type type, Type[] pair)
        {
            if (type.IsInterface) return Implementation(type, typeof(Dictionary<,>), pair);
            bool canAdd = Arguments(type, typeof(IDictionary<,>)) != null
                || typeof(IDictionary).IsAssignableFrom(type);
            return canAdd && CanConstruct(type) ? type : null;
        }

        private static Type? ConcreteSequence(Type type, Type element)
        {
            if (type.IsInterface)
                return Implementation(type, typeof(List<>), element)
                    ?? Implementation(type, typeof(HashSet<>), element);
            bool canAdd = typeof(IList).IsAssignableFrom(type)
                || Arguments(type, typeof(ICollection<>))?[0] == element
                || Arguments(type, typeof(Queue<>))?[0] == element
                || Arguments(type, typeof(Stack<>))?[0] == element;
            return canAdd && CanConstruct(type) ? type : null;
        }

        private static Type? Implementation(Type contract, Type definition, params Type[] arguments)
        {
            Type concrete = definition.MakeGenericType(arguments);
            return contract.IsAssignableFrom(concrete) ? concrete : null;
        }

        private static bool CanConstruct(Type type) =>
            type.IsClass && !type.IsAbstract && type.GetConstructor(Type.EmptyTypes) != null;

        // A type that implements the definition twice has no one answer.
        private static Type[]? Arguments(Type type, Type definition)
        {
            List<Type> found = type.Instantiations(definition);
            return found.Count == 1 ? found[0].GenericTypeArguments : null;
        }
    }
}
