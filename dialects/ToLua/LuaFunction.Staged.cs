using System;

namespace Tidelock.ToLua
{
    public sealed partial class LuaFunction
    {
        private Stage Stage => ToLuaFront.Of(this).Stage;

        /// <summary>
        /// Begins a call: push its arguments, <see cref="PCall"/>, check its results, <see cref="EndPCall"/>.
        /// A step that throws ends the call.
        /// </summary>
        /// <returns>How many calls were already under way.</returns>
        public int BeginPCall()
        {
            Stage.Begin(this);
            return Stage.Depth - 1;
        }

        /// <summary>Whether the innermost call under way is this function's.</summary>
        public bool IsBegin() => Stage.IsCalling(this);

        /// <summary>Calls the function with what has been pushed.</summary>
        public void PCall() => Stage.Run(this);

        /// <summary>Lets go of the arguments and results.</summary>
        public void EndPCall() => Stage.End(this);

        /// <summary>Adds an argument, with no boxing.</summary>
        public void Push<T>(T value) => Stage.Push(this, value);

        /// <summary>Adds a string or nil.</summary>
        public void Push(string? value) => Stage.Push(this, value);

        /// <inheritdoc cref="Push{T}"/>
        public void PushValue<T>(T value) where T : struct => Push(value);

        /// <inheritdoc cref="Push{T}"/>
        public void PushGeneric<T>(T value) => Push(value);

        /// <inheritdoc cref="Push{T}"/>
        public void PushSealed<T>(T value) => Push(value);

        /// <inheritdoc cref="Push{T}"/>
        public void PushObject(object? value) => Push(value);

        /// <summary>Adds each as an argument.</summary>
        public void PushArgs(object?[]? args) => Array.ForEach(args ?? Array.Empty<object>(), Push);

        /// <summary>Adds the bytes, or the first <paramref name="len"/>, as a string.</summary>
        public void PushByteBuffer(byte[] buffer, int len = -1) =>
            Push(len < 0 ? new LuaByteBuffer(buffer) : new LuaByteBuffer(buffer, len));

        /// <summary>Takes the next result, with no boxing. Past the last one they are nil.</summary>
        public T CheckValue<T>() => Stage.Next<T>(this);

        /// <inheritdoc cref="CheckValue{T}"/>
        public double CheckNumber() => CheckValue<double>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public bool CheckBoolean() => CheckValue<bool>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public string CheckString() => CheckValue<string>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public long CheckLong() => CheckValue<long>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public ulong CheckULong() => CheckValue<ulong>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public Delegate CheckDelegate() => CheckValue<Delegate>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public object CheckVariant() => CheckValue<object>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public char[] CheckCharBuffer() => CheckValue<char[]>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public byte[] CheckByteBuffer() => CheckValue<byte[]>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public LuaFunction CheckLuaFunction() => CheckValue<LuaFunction>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public LuaTable CheckLuaTable() => CheckValue<LuaTable>();

        /// <inheritdoc cref="CheckValue{T}"/>
        public LuaThread CheckLuaThread() => CheckValue<LuaThread>();

        /// <summary>Takes the next result, as a value of the type.</summary>
        public object CheckObject(Type type)
        {
            object value = CheckVariant();
            try
            {
                return Host.CallValues(null, Builtin.Cast, new[] { value }, new[] { type })[0];
            }
            catch
            {
                EndPCall();
                throw;
            }
        }

        internal LuaFunction Begin()
        {
            Stage.Begin(this);
            return this;
        }

        internal LuaFunction With<T>(T value)
        {
            Push(value);
            return this;
        }

        private TResult Finish<TResult>()
        {
            PCall();
            TResult result = typeof(TResult) == typeof(Nothing) ? default! : CheckValue<TResult>();
            EndPCall();
            return result;
        }
    }
}
