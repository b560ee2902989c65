using System;

namespace Tidelock.ToLua
{
    /// <summary>An error in Lua, in the ToLua dialect.</summary>
    public class LuaException : Tidelock.LuaException
    {
        /// <summary>Makes an exception with a message, and perhaps a cause.</summary>
        public LuaException(string message, Exception? innerException = null) : base(message, innerException)
        {
        }

        internal LuaException(string message, Exception? cause, object? value) : base(message, cause, value)
        {
        }
    }

    /// <summary>What the classes of this namespace share in one environment.</summary>
    internal sealed class ToLuaFront : Front
    {
        private readonly Host host;
        private readonly Func<object, bool>? isAlive;
        private Tidelock.LuaTable? helpers;
        private Stage? stage;

        public ToLuaFront(Host host, Func<object, bool>? isAlive)
        {
            this.host = host;
            this.isAlive = isAlive;
        }

        /// <summary>Null if the environment was opened as a plain <see cref="LuaEnv"/>.</summary>
        public LuaState? State { get; set; }

        public override int Option => 1 << 16;

        public Stage Stage => stage ??= new Stage(Helpers.Get<LuaTable>("stage"), Helper("call"));

        private Tidelock.LuaTable Helpers =>
            helpers ??= new Tidelock.LuaTable(host, (int)Builtin.Globals).GetInPath<LuaTable>("tolua.host");

        public static ToLuaFront Of(LuaBase value) => (ToLuaFront)value.Host.Front!;

        /// <summary>A function of core/lua/tolua.host.lua, which the caller owns.</summary>
        public LuaFunction Helper(string name) => Helpers.Get<LuaFunction>(name);

        public TResult Ask<T1, T2, T3, TResult>(string helper, T1 a1, T2 a2, T3 a3)
        {
            using LuaFunction function = Helper(helper);
            return function.Func<T1, T2, T3, TResult>(a1, a2, a3);
        }

        public TResult Ask<T, TResult>(string helper, T argument) =>
            Ask<T, Nothing, Nothing, TResult>(helper, argument, default, default);

        public override LuaBase? Wrap(int reference, Kind kind) => kind switch
        {
            Kind.Table => new LuaTable(host, reference),
            Kind.Function => new LuaFunction(host, reference),
            Kind.Thread => new LuaThread(host, reference),
            _ => null,
        };

        public override object WrapBytes(byte[] bytes) => new LuaByteBuffer(bytes);

        public override bool IsNull(object value) => isAlive != null && !isAlive(value);

        public override Tidelock.LuaException Failure(string message, Exception? cause, object? value) =>
            new LuaException(message, cause, value);
    }
}
