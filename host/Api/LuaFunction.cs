using System;

namespace Tidelock
{
    /// <summary>
    /// A Lua function that C# holds. An error in it gives a <see cref="LuaException"/>. The quickest way to
    /// call it is as a delegate, from <see cref="LuaBase.Cast{T}"/>.
    /// </summary>
    public class LuaFunction : LuaBase
    {
        internal LuaFunction(Host host, int reference) : base(host, reference)
        {
        }

        /// <summary>Calls the function.</summary>
        /// <returns>All of its results, with null for nil. Null if there are none.</returns>
        public object[] Call(params object?[]? args) => Call(args, null);

        /// <summary>Calls the function, and converts its first results to the given types.</summary>
        /// <returns>All of its results, and at least one for each type.</returns>
        public object[] Call(object?[]? args, Type[]? returnTypes) =>
            NullIfNone(Host.CallValues(this, Builtin.None, args ?? Array.Empty<object>(), returnTypes));

        /// <summary>Calls the function and drops its results, with no boxing.</summary>
        public void Action() =>
            Invoke<Nothing, Nothing, Nothing, Nothing, Nothing>(default, default, default, default);

        /// <inheritdoc cref="Action()"/>
        public void Action<T>(T a) =>
            Invoke<T, Nothing, Nothing, Nothing, Nothing>(a, default, default, default);

        /// <inheritdoc cref="Action()"/>
        public void Action<T1, T2>(T1 a1, T2 a2) =>
            Invoke<T1, T2, Nothing, Nothing, Nothing>(a1, a2, default, default);

        /// <inheritdoc cref="Action()"/>
        public void Action<T1, T2, T3>(T1 a1, T2 a2, T3 a3) =>
            Invoke<T1, T2, T3, Nothing, Nothing>(a1, a2, a3, default);

        /// <inheritdoc cref="Action()"/>
        public void Action<T1, T2, T3, T4>(T1 a1, T2 a2, T3 a3, T4 a4) =>
            Invoke<T1, T2, T3, T4, Nothing>(a1, a2, a3, a4);

        /// <summary>Calls the function for its first result, with no boxing.</summary>
        public TResult Func<TResult>() =>
            Invoke<Nothing, Nothing, Nothing, Nothing, TResult>(default, default, default, default);

        /// <inheritdoc cref="Func{TResult}()"/>
        public TResult Func<T, TResult>(T a) =>
            Invoke<T, Nothing, Nothing, Nothing, TResult>(a, default, default, default);

        /// <inheritdoc cref="Func{TResult}()"/>
        public TResult Func<T1, T2, TResult>(T1 a1, T2 a2) =>
            Invoke<T1, T2, Nothing, Nothing, TResult>(a1, a2, default, default);

        /// <inheritdoc cref="Func{TResult}()"/>
        public TResult Func<T1, T2, T3, TResult>(T1 a1, T2 a2, T3 a3) =>
            Invoke<T1, T2, T3, Nothing, TResult>(a1, a2, a3, default);

        /// <inheritdoc cref="Func{TResult}()"/>
        public TResult Func<T1, T2, T3, T4, TResult>(T1 a1, T2 a2, T3 a3, T4 a4) =>
            Invoke<T1, T2, T3, T4, TResult>(a1, a2, a3, a4);

        /// <summary>Sets the table that the function's globals live in.</summary>
        public void SetEnv(LuaTable env) => Host.Call<LuaBase, LuaBase, Nothing>(
            Builtin.SetEnv, this, env ?? throw new ArgumentNullException(nameof(env)));

        /// <summary>Code written for xLua tests for null before it reads the first result.</summary>
        internal static object[] NullIfNone(object[] results) => results.Length > 0 ? results : null!;

        private TResult Invoke<T1, T2, T3, T4, TResult>(T1 a1, T2 a2, T3 a3, T4 a4) =>
            Signature<T1, T2, T3, T4, TResult>.Instance.Call(Host, this, Builtin.None, a1, a2, a3, a4);
    }
}
