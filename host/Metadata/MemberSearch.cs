using System;
using System.Collections.Generic;
using System.Reflection;

namespace Tidelock
{
    /// <summary>One search of a type, its base types and its interfaces. One thread uses it.</summary>
    internal sealed class MemberSearch
    {
        private readonly HostType type;
        private readonly bool isStatic;
        private readonly bool isPrivate;
        private readonly bool wantsBodies;
        private readonly bool obeysMarks;
        private readonly BindingFlags binding;

        public MemberSearch(HostType type, FindFlags flags)
        {
            this.type = type;
            isStatic = (flags & FindFlags.Static) != 0;
            isPrivate = (flags & FindFlags.Private) != 0;
            wantsBodies = (flags & FindFlags.Bodies) != 0;
            obeysMarks = (flags & FindFlags.Marked) != 0;
            binding = BindingFlags.DeclaredOnly | Visibility
                | (isStatic ? BindingFlags.Static : BindingFlags.Instance);
        }

        private BindingFlags Visibility => BindingFlags.Public | (isPrivate ? BindingFlags.NonPublic : 0);

        public Member Find(string name) => name switch
        {
            ".ctor" => Constructors(),
            ".get" => Indexers(setters: false),
            ".set" => Indexers(setters: true),
            ".find" => type.Shape.Key != null ? Named("TryGetValue") : Member.None,
            ".length" => Length(),
            _ when isPrivate && name.StartsWith('&') => EventField(name.Substring(1)),
            _ => Named(name),
        };

        public IEnumerable<string> Names()
        {
            var names = new HashSet<string>();
            List<Type> levels = Hierarchy();
            levels.AddRange(ImplementedInterfaces());
            foreach (Type level in levels)
            {
                foreach (MemberInfo member in level.GetMembers(binding))
                {
                    bool isPlain = member is Type
                        ? isStatic
                        : member is not MethodBase { IsSpecialName: true };
                    string? name = obeysMarks ? MemberNames.Of(member) : member.Name;
                    if (isPlain && IsNamed(member) && name?.IndexOfAny(new[] { '<', '.' }) < 0)
                        names.Add(TypeNames.WithoutArity(name));
                }
            }
            return names;
        }

        // An indexer is reached by its accessors, and an enum's one instance field is the runtime's.
        private static bool IsNamed(MemberInfo member) => member switch
        {
            PropertyInfo property => property.GetIndexParameters().Length == 0,
            FieldInfo field => !field.IsSpecialName,
            _ => member is not ConstructorInfo,
        };

        private Member Named(string name)
        {
            // GetMember would take a final star for a wildcard.
            if (name.Length == 0 || name[name.Length - 1] == '*') return Member.None;
            Member member = Named(name, Hierarchy());
            return member != Member.None ? member : Named(name, ImplementedInterfaces());
        }

        // The first level that has the name decides what it means.
        private Member Named(string name, List<Type> levels)
        {
            foreach (Type level in levels)
            {
                MemberInfo? found = null;
                foreach (MemberInfo member in Declared(level, name))
                {
                    // An event comes before the private field that has its name.
                    if (member is not Type && IsNamed(member) && found is not EventInfo) found = member;
                }
                switch (found)
                {
                    case MethodInfo _: return Overloads(levels, each => MethodsNamed(each, name));
                    case PropertyInfo property: return Property(property);
                    case FieldInfo field: return Field(field);
                    case EventInfo source:
                        return Accessors(
                            MemberKind.Event, source.GetAddMethod(true), source.GetRemoveMethod(true));
                }
                if (isStatic && NestedType(level, name) is Type nested)
                    return new Member(MemberKind.Type) { Type = TypeRegistry.Of(nested) };
            }
            return Member.None;
        }

        // The delegate behind an event, through which a script can raise it.
        private Member EventField(string name)
        {
            foreach (Type level in Hierarchy())
            {
                if (level.GetEvent(name, binding) != null && level.GetField(name, binding) is FieldInfo field)
                    return Field(field);
            }
            return Member.None;
        }

        private MemberInfo[] MethodsNamed(Type level, string name) =>
            Array.FindAll(Declared(level, name), member => member is MethodInfo);

        private MemberInfo[] Declared(Type level, string name) => obeysMarks && MemberNames.HasMarks(level)
            ? Array.FindAll(level.GetMembers(binding), member => MemberNames.Of(member) == name)
            : level.GetMember(name, binding);

        private Member Overloads(List<Type> levels, Func<Type, IEnumerable<MemberInfo>> declaredIn)
        {
            var methods = new List<HostMethod>();
            foreach (Type level in levels)
            {
                // IList.Add(object) would accept all that ICollection<T>.Add(T) refuses.
                if (methods.Count > 0 && level.IsInterface && level.Namespace == "System.Collections")
                    continue;

                int derived = methods.Count;
                foreach (MemberInfo member in declaredIn(level))
                {
                    var info = (MethodInfo)member;
                    HostMethod method =
                        wantsBodies ? MethodRegistry.BodyOf(info) : MethodRegistry.Of(info, type);
                    if (methods.FindIndex(0, derived, other => Members.HaveSameSignature(other, method)) < 0)
                        methods.Add(method);
                }
            }
            return Member.Of(methods);
        }

        private Member Property(PropertyInfo property)
        {
            MethodInfo? getter = property.GetGetMethod(isPrivate), setter = property.GetSetMethod(isPrivate);
            if (getter == null || setter == null)
            {
                // An override may leave one accessor out, and the first declaration has them all.
                MethodInfo first = (getter ?? setter)!.GetBaseDefinition();
                foreach (MemberInfo member in first.DeclaringType!.GetMember(property.Name, binding))
                {
                    if (member is not PropertyInfo original || !IsNamed(original)) continue;
                    getter ??= original.GetGetMethod(isPrivate);
                    setter ??= original.GetSetMethod(isPrivate);
                }
            }
            return Accessors(MemberKind.Property, getter, setter);
        }

        private Member Accessors(MemberKind kind, MethodInfo? getter, MethodInfo? setter) => new Member(kind)
        {
            Getter = getter == null ? null : MethodRegistry.Of(getter, type),
            Setter = setter == null ? null : MethodRegistry.Of(setter, type),
        };

        private Member Field(FieldInfo field)
        {
            if (field.IsLiteral && type.Kind == Kind.Enum)
            {
                var raw = (IConvertible)field.GetRawConstantValue()!;
                long bits =
                    raw switch { ulong wide => (long)wide, char code => code, _ => raw.ToInt64(null) };
                return new Member(MemberKind.Constant) { Constant = bits };
            }

            // With private access a script may stand in for a constructor. A static readonly field stays
            // shut, since compiled code may hold its value as a constant.
            bool isFixed = field.IsLiteral || (field.IsInitOnly && (field.IsStatic || !isPrivate));
            return new Member(MemberKind.Property)
            {
                Getter = MethodRegistry.Getter(field),
                Setter = isFixed ? null : MethodRegistry.Setter(field),
            };
        }

        private Type? NestedType(Type level, string name)
        {
            Type? nested = null;
            foreach (Type candidate in level.GetNestedTypes(Visibility))
            {
                if (candidate.Name == name) nested = candidate;
                else if (TypeNames.WithoutArity(candidate.Name) == name) nested ??= candidate;
            }

            // Reflection gives the nested types of List<int> as those of List<T>.
            Type[] arguments = level.GenericTypeArguments;
            bool closes = nested != null && arguments.Length > 0
                && nested.GetGenericArguments().Length == arguments.Length;
            return closes ? nested!.MakeGenericType(arguments) : nested;
        }

        private Member Constructors()
        {
            var methods = new List<HostMethod>();
            foreach (var constructor in type.Type.GetConstructors(Visibility | BindingFlags.Instance))
            {
                if (!obeysMarks || MemberNames.Of(constructor) != null)
                    methods.Add(MethodRegistry.Of(constructor, type));
            }
            bool isStruct = type.Type.IsValueType && type.Kind != Kind.Void;
            if (isStruct && !methods.Exists(method => method.Parameters.Length == 0))
                methods.Add(MethodRegistry.DefaultConstructor(type));
            return Member.Of(methods);
        }

        private Member Indexers(bool setters)
        {
            if (isStatic) return Member.None;
            if (type.Type.IsSZArray)
            {
                var only = setters ? MethodRegistry.ElementSetter(type) : MethodRegistry.ElementGetter(type);
                return Member.Of(new[] { only });
            }
            if (type.Type.IsArray) return Named(setters ? "Set" : "Get");

            // A read-only indexer must not fall back on the setter of an interface, which would only throw.
            List<Type> levels = Hierarchy();
            if (!levels.Exists(level => !Array.TrueForAll(level.GetProperties(binding), IsNamed)))
                levels = ImplementedInterfaces();
            return Overloads(levels, level => IndexerAccessors(level, setters));
        }

        private IEnumerable<MemberInfo> IndexerAccessors(Type level, bool setters)
        {
            foreach (PropertyInfo property in level.GetProperties(binding))
            {
                // A dot marks the private method behind an explicit implementation.
                if (IsNamed(property) || property.Name.Contains('.')) continue;
                var accessor = setters ? property.GetSetMethod(isPrivate) : property.GetGetMethod(isPrivate);
                if (accessor != null) yield return accessor;
            }
        }

        private Member Length()
        {
            Member member = type.Shape.IsEnumerable
                ? Named(type.Type.IsArray ? "Length" : "Count")
                : Member.None;
            return member.Kind == MemberKind.Property ? member : Member.None;
        }

        // Where ordinary members are declared, the most derived first.
        private List<Type> Hierarchy()
        {
            var levels = new List<Type>();
            for (Type? level = type.Type; level != null; level = level.BaseType) levels.Add(level);
            levels.RemoveAll(CodeSource.Current.Hides);
            if (!type.Type.IsInterface) return levels;
            levels.AddRange(Interfaces());
            levels.Add(typeof(object));
            return levels;
        }

        // Where explicit implementations and default members are found.
        private List<Type> ImplementedInterfaces()
        {
            if (isStatic || type.Type.IsInterface) return new List<Type>();
            return Interfaces().FindAll(
                each => isPrivate || each.IsVisible || !Assemblies.IsLibrary(each.Assembly));
        }

        // Generic before plain, then derived before base, then by name so that every runtime agrees.
        private List<Type> Interfaces()
        {
            var interfaces = new List<Type>(type.Type.GetInterfaces());
            interfaces.Sort((a, b) =>
            {
                int order = b.IsGenericType.CompareTo(a.IsGenericType);
                if (order == 0) order = b.GetInterfaces().Length - a.GetInterfaces().Length;
                return order != 0 ? order : string.CompareOrdinal(a.ToString(), b.ToString());
            });
            return interfaces;
        }
    }
}
