#pragma warning disable CS1591
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Tidelock.Generated
{
    /// <summary>
    /// For generated code only: what one assembly has for one type. <see cref="ExportIndex"/> owns it, and
    /// it is immutable once described.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed unsafe class Export
    {
        private readonly List<Group> groups = new List<Group>();
        private readonly ExportPart part;
        private readonly int index;
        private string? bridgeKeys;

        internal Export(ExportPart part, int index)
        {
            this.part = part;
            this.index = index;
            part.Describe(index, this);
        }

        internal Type? Type { get; private set; }

        internal bool KeepsPrivateMembers { get; private set; }

        public void Keep([DynamicallyAccessedMembers(Roots.PublicMembers)] Type type) => Type = type;

        public void KeepAll([DynamicallyAccessedMembers(Roots.AllMembers)] Type type)
        {
            Type = type;
            KeepsPrivateMembers = true;
        }

        public void Add(string keys, Thunks thunks) => groups.Add(new Group(keys, thunks));

        public void AddBridge(string keys) => bridgeKeys = keys;

        internal Thunk? FindThunk(string key)
        {
            foreach (Group group in groups)
            {
                int member = Keys.Find(group.Keys, key);
                if (member >= 0) return new Choice(group.Thunks, member).Run;
            }
            return null;
        }

        /// <summary>Null if there is no bridge, or its methods are not the ones that the type has.</summary>
        internal Func<BridgeTarget, object>? FindBridge(HostType type)
        {
            if (bridgeKeys == null) return null;
            var byKey = new Dictionary<string, HostMethod>();
            foreach (HostMethod method in MethodsOf(type)) byKey.TryAdd(MethodKeys.Of(method), method);

            var methods = new HostMethod[bridgeKeys.Length / Keys.Length];
            for (int i = 0; i < methods.Length; i++)
            {
                if (!byKey.TryGetValue(bridgeKeys.Substring(i * Keys.Length, Keys.Length), out methods[i]!))
                    return null;
            }
            return target => part.Implement(index, new Link(target, methods))!;
        }

        private static List<HostMethod> MethodsOf(HostType type)
        {
            if (type.Invoke is HostMethod invoke) return new List<HostMethod> { invoke };
            var methods = new List<HostMethod>();
            foreach (Type contract in new List<Type>(type.Type.GetInterfaces()) { type.Type })
            {
                const BindingFlags all = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
                foreach (MethodInfo method in contract.GetMethods(all))
                    methods.Add(MethodRegistry.Of(method));
            }
            return methods;
        }

        private sealed class Group
        {
            public readonly string Keys;
            public readonly Thunks Thunks;

            public Group(string keys, Thunks thunks)
            {
                Keys = keys;
                Thunks = thunks;
            }
        }

        internal sealed class Choice
        {
            private readonly Thunks thunks;
            private readonly int member;

            public Choice(Thunks thunks, int member)
            {
                this.thunks = thunks;
                this.member = member;
            }

            public void Compile() => RuntimeHelpers.PrepareMethod(thunks.Method.MethodHandle);

            public void Run(Host host, long* frame) => thunks(new CallFrame(host, frame), member);
        }
    }
}
