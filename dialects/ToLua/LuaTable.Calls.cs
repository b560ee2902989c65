namespace Tidelock.ToLua
{
    public sealed partial class LuaTable
    {
        /// <summary>Calls a function by its name, with just these arguments, if it is there.</summary>
        public void Call(string name)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call();
        }

        /// <inheritdoc cref="Call(string)"/>
        public void Call<T1>(string name, T1 a1)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call(a1);
        }

        /// <inheritdoc cref="Call(string)"/>
        public void Call<T1, T2>(string name, T1 a1, T2 a2)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call(a1, a2);
        }

        /// <inheritdoc cref="Call(string)"/>
        public void Call<T1, T2, T3>(string name, T1 a1, T2 a2, T3 a3)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call(a1, a2, a3);
        }

        /// <inheritdoc cref="Call(string)"/>
        public void Call<T1, T2, T3, T4>(string name, T1 a1, T2 a2, T3 a3, T4 a4)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call(a1, a2, a3, a4);
        }

        /// <inheritdoc cref="Call(string)"/>
        public void Call<T1, T2, T3, T4, T5>(string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call(a1, a2, a3, a4, a5);
        }

        /// <inheritdoc cref="Call(string)"/>
        public void Call<T1, T2, T3, T4, T5, T6>(string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6)
        {
            using LuaFunction? function = GetLuaFunction(name);
            function?.Call(a1, a2, a3, a4, a5, a6);
        }

        /// <summary>Calls a function by its name for its result, or else gives the default.</summary>
        public TResult Invoke<TResult>(string name)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null ? default! : function.Invoke<TResult>();
        }

        /// <inheritdoc cref="Invoke{TResult}(string)"/>
        public TResult Invoke<T1, TResult>(string name, T1 a1)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null ? default! : function.Invoke<T1, TResult>(a1);
        }

        /// <inheritdoc cref="Invoke{TResult}(string)"/>
        public TResult Invoke<T1, T2, TResult>(string name, T1 a1, T2 a2)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null ? default! : function.Invoke<T1, T2, TResult>(a1, a2);
        }

        /// <inheritdoc cref="Invoke{TResult}(string)"/>
        public TResult Invoke<T1, T2, T3, TResult>(string name, T1 a1, T2 a2, T3 a3)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null ? default! : function.Invoke<T1, T2, T3, TResult>(a1, a2, a3);
        }

        /// <inheritdoc cref="Invoke{TResult}(string)"/>
        public TResult Invoke<T1, T2, T3, T4, TResult>(string name, T1 a1, T2 a2, T3 a3, T4 a4)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null ? default! : function.Invoke<T1, T2, T3, T4, TResult>(a1, a2, a3, a4);
        }

        /// <inheritdoc cref="Invoke{TResult}(string)"/>
        public TResult Invoke<T1, T2, T3, T4, T5, TResult>(string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null
                ? default!
                : function.Invoke<T1, T2, T3, T4, T5, TResult>(a1, a2, a3, a4, a5);
        }

        /// <inheritdoc cref="Invoke{TResult}(string)"/>
        public TResult Invoke<T1, T2, T3, T4, T5, T6, TResult>(
            string name, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6)
        {
            using LuaFunction? function = GetLuaFunction(name);
            return function is null
                ? default!
                : function.Invoke<T1, T2, T3, T4, T5, T6, TResult>(a1, a2, a3, a4, a5, a6);
        }
    }
}
