using System;
using System.Collections.Generic;

namespace Tidelock
{
    /// <summary>
    /// What a name means on a type. <see cref="Members"/> owns it, and any thread may use it.
    /// </summary>
    internal sealed class Member
    {
        public static readonly Member None = new Member(MemberKind.None);

        public readonly MemberKind Kind;
        public IReadOnlyList<HostMethod> Methods = Array.Empty<HostMethod>();
        public HostMethod? Getter;
        public HostMethod? Setter;
        public HostType? Type;
        public long Constant;

        public Member(MemberKind kind) => Kind = kind;

        public static Member Of(IReadOnlyList<HostMethod> methods) =>
            methods.Count == 0 ? None : new Member(MemberKind.Methods) { Methods = methods };
    }
}
