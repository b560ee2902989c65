using System;
using System.Collections.Concurrent;
using System.Reflection;
using Tidelock.Woven;

namespace Tidelock
{
    /// <summary>
    /// Runs a virtual method's own body through the proxy that the weaver gave its override. That serves
    /// where there is no JIT and no address to call, as under IL2CPP. Any thread may use it.
    /// </summary>
    internal static unsafe class BaseProxies
    {
        /// <summary>For an object that has no proxy, the thunk throws <paramref name="refusal"/>.</summary>
        public static Thunk MakeThunk(HostMethod body, string refusal)
        {
            var byType = new ConcurrentDictionary<Type, ReflectedThunk>();
            Func<Type, ReflectedThunk> make = type =>
                new ReflectedThunk(body, Find(type, body) ?? throw new NotSupportedException(refusal));
            return (host, frame) =>
                byType.GetOrAdd(host.Objects.Entries[(int)*frame].Target!.GetType(), make).Run(host, frame);
        }

        // Only the override nearest to the body has a proxy that calls that body.
        private static MethodInfo? Find(Type actual, HostMethod body)
        {
            var method = (MethodInfo)body.Member!;
            if (ReflectedThunk.ProblemOf(body) != null) return null;
            HostMethod wanted = method.IsGenericMethod
                ? MethodRegistry.Of(method.GetGenericMethodDefinition())
                : body;
            bool Matches(MethodInfo each) => (StandInAttribute.Of(each)?.Name ?? each.Name) == body.Name
                && Members.HaveSameSignature(MethodRegistry.Of(each), wanted);

            MethodInfo? proxy = null;
            for (Type? level = actual; level != null && level != body.Owner.Type; level = level.BaseType)
            {
                MethodInfo[] alike = Array.FindAll(level.GetMethods(WovenTypes.Declared), Matches);
                if (alike.Length > 0)
                    proxy = Array.Find(alike, each => StandInAttribute.Of(each)?.Role == StandInRole.Base);
            }
            return method.IsGenericMethod ? proxy?.MakeGenericMethod(method.GetGenericArguments()) : proxy;
        }
    }
}
