using System;

namespace Tidelock.ToLua
{
    /// <summary>
    /// In place of the generated binder. Members need no wrappers, so it only chooses globals.
    /// </summary>
    public static class LuaBinder
    {
        /// <summary>
        /// With no types this does nothing, and every namespace and global type is a global.
        /// </summary>
        /// <param name="state">The state, before it runs any script.</param>
        /// <param name="types">
        /// The types that the game exported. Only those with no namespace, and the outermost namespaces of
        /// the others, become globals.
        /// </param>
        public static void Bind(LuaState state, params Type[] types)
        {
            if (state == null) throw new ArgumentNullException(nameof(state));
            if (types.Length == 0) return;
            using LuaFunction restrict = state.Front.Helper("restrict");
            restrict.LazyCall(
                Array.ConvertAll(types, type => (object)type.FullName!.Split('.', '+', '`')[0]));
        }
    }

    /// <summary>In place of the generated factory. Any delegate type works with no set-up.</summary>
    public static class DelegateFactory
    {
        /// <summary>There is nothing to do.</summary>
        public static void Init()
        {
        }

        /// <summary>A delegate that calls the function.</summary>
        public static Delegate CreateDelegate(Type type, LuaFunction func) =>
            (Delegate)func.Host.CallValues(null, Builtin.Cast, new object[] { func }, new[] { type })[0];

        /// <summary>The delegate without its last call of the function.</summary>
        public static Delegate? RemoveDelegate(Delegate? source, LuaFunction func) =>
            source == null ? null : Delegate.Remove(source, CreateDelegate(source.GetType(), func));
    }

    /// <summary>Makes delegates of one type.</summary>
    public static class DelegateTraits<T> where T : Delegate
    {
        /// <summary>A delegate that calls the function.</summary>
        public static Delegate Create(LuaFunction func) => func.Cast<T>();
    }
}
