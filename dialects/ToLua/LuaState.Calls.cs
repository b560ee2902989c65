namespace Tidelock.ToLua
{
    public partial class LuaState
    {
        /// <summary>Calls a function by its name, with just these arguments, if it is there.</summary>
        public void Call(string name, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call();
        }

        /// <inheritdoc cref="Call(string, bool)"/>
        public void Call<T1>(string name, T1 a1, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call(a1);
        }

        /// <inheritdoc cref="Call(string, bool)"/>
        public void Call<T1, T2>(string name, T1 a1, T2 a2, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call(a1, a2);
        }

        /// <inheritdoc cref="Call(string, bool)"/>
        public void Call<T1, T2, T3>(string name, T1 a1, T2 a2, T3 a3, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call(a1, a2, a3);
        }

        /// <inheritdoc cref="Call(string, bool)"/>
        public void Call<T1, T2, T3, T4>(string name, T1 a1, T2 a2, T3 a3, T4 a4, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call(a1, a2, a3, a4);
        }

        /// <inheritdoc cref="Call(string, bool)"/>
        public void Call<T1, T2, T3, T4, T5>(
            string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call(a1, a2, a3, a4, a5);
        }

        /// <inheritdoc cref="Call(string, bool)"/>
        public void Call<T1, T2, T3, T4, T5, T6>(
            string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            function?.Call(a1, a2, a3, a4, a5, a6);
        }

        /// <summary>Calls a function by its name for its result, or else gives the default.</summary>
        public TResult Invoke<TResult>(string name, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null ? default! : function.Invoke<TResult>();
        }

        /// <inheritdoc cref="Invoke{TResult}(string, bool)"/>
        public TResult Invoke<T1, TResult>(string name, T1 a1, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null ? default! : function.Invoke<T1, TResult>(a1);
        }

        /// <inheritdoc cref="Invoke{TResult}(string, bool)"/>
        public TResult Invoke<T1, T2, TResult>(string name, T1 a1, T2 a2, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null ? default! : function.Invoke<T1, T2, TResult>(a1, a2);
        }

        /// <inheritdoc cref="Invoke{TResult}(string, bool)"/>
        public TResult Invoke<T1, T2, T3, TResult>(string name, T1 a1, T2 a2, T3 a3, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null ? default! : function.Invoke<T1, T2, T3, TResult>(a1, a2, a3);
        }

        /// <inheritdoc cref="Invoke{TResult}(string, bool)"/>
        public TResult Invoke<T1, T2, T3, T4, TResult>(
            string name, T1 a1, T2 a2, T3 a3, T4 a4, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null ? default! : function.Invoke<T1, T2, T3, T4, TResult>(a1, a2, a3, a4);
        }

        /// <inheritdoc cref="Invoke{TResult}(string, bool)"/>
        public TResult Invoke<T1, T2, T3, T4, T5, TResult>(
            string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null
                ? default!
                : function.Invoke<T1, T2, T3, T4, T5, TResult>(a1, a2, a3, a4, a5);
        }

        /// <inheritdoc cref="Invoke{TResult}(string, bool)"/>
        public TResult Invoke<T1, T2, T3, T4, T5, T6, TResult>(
            string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, bool beLogMiss)
        {
            using LuaFunction? function = GetFunction(name, beLogMiss);
            return function is null
                ? default!
                : function.Invoke<T1, T2, T3, T4, T5, T6, TResult>(a1, a2, a3, a4, a5, a6);
        }
    }
}
