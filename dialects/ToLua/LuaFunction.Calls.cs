namespace Tidelock.ToLua
{
    public sealed partial class LuaFunction
    {
        /// <summary>Calls the function and drops its results, with no boxing.</summary>
        public void Call() => Action();

        /// <inheritdoc cref="Call()"/>
        public void Call<T1>(T1 a1) => Action(a1);

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2>(T1 a1, T2 a2) => Action(a1, a2);

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3>(T1 a1, T2 a2, T3 a3) => Action(a1, a2, a3);

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3, T4>(T1 a1, T2 a2, T3 a3, T4 a4) => Action(a1, a2, a3, a4);

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3, T4, T5>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).Finish<Nothing>();

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3, T4, T5, T6>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).Finish<Nothing>();

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3, T4, T5, T6, T7>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).With(a7).Finish<Nothing>();

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3, T4, T5, T6, T7, T8>(
            T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).With(a7).With(a8)
                .Finish<Nothing>();

        /// <inheritdoc cref="Call()"/>
        public void Call<T1, T2, T3, T4, T5, T6, T7, T8, T9>(
            T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8, T9 a9) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).With(a7).With(a8).With(a9)
                .Finish<Nothing>();

        /// <summary>Calls the function for its first result, with no boxing.</summary>
        public TResult Invoke<TResult>() => Func<TResult>();

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, TResult>(T1 a1) => Func<T1, TResult>(a1);

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, TResult>(T1 a1, T2 a2) => Func<T1, T2, TResult>(a1, a2);

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, TResult>(T1 a1, T2 a2, T3 a3) =>
            Func<T1, T2, T3, TResult>(a1, a2, a3);

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, T4, TResult>(T1 a1, T2 a2, T3 a3, T4 a4) =>
            Func<T1, T2, T3, T4, TResult>(a1, a2, a3, a4);

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, T4, T5, TResult>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).Finish<TResult>();

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, T4, T5, T6, TResult>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).Finish<TResult>();

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, T4, T5, T6, T7, TResult>(
            T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).With(a7).Finish<TResult>();

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, T4, T5, T6, T7, T8, TResult>(
            T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).With(a7).With(a8)
                .Finish<TResult>();

        /// <inheritdoc cref="Invoke{TResult}()"/>
        public TResult Invoke<T1, T2, T3, T4, T5, T6, T7, T8, T9, TResult>(
            T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8, T9 a9) =>
            Begin().With(a1).With(a2).With(a3).With(a4).With(a5).With(a6).With(a7).With(a8).With(a9)
                .Finish<TResult>();
    }
}
