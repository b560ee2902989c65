using System.Threading.Tasks;

namespace Tidelock
{
    public partial class LuaEnv
    {
        /// <summary>
        /// Runs a chunk in a coroutine, where it may await. It runs on this thread until it first does.
        /// </summary>
        /// <param name="chunk">Lua source.</param>
        /// <param name="chunkName">Its name in error messages.</param>
        /// <param name="env">The table that its globals live in, or null for <see cref="Global"/>.</param>
        /// <returns>
        /// A task for what it returns. That faults with a <see cref="LuaException"/> if the chunk does not
        /// compile or raises an error. It is cancelled if the chunk lets a cancellation through, or if the
        /// environment is disposed first.
        /// </returns>
        public Task<object[]> DoStringAsync(string chunk, string chunkName = "chunk", LuaTable? env = null) =>
            RunAsync(chunk, chunkName, env);

        /// <inheritdoc cref="DoStringAsync(string, string, LuaTable)"/>
        public Task<object[]> DoStringAsync(byte[] chunk, string chunkName = "chunk", LuaTable? env = null) =>
            RunAsync(chunk, chunkName, env);

        private Task<object[]> RunAsync(object chunk, string? chunkName, LuaTable? env)
        {
            try
            {
                using var function = Load<LuaFunction>(chunk, chunkName, env);
                int type = TypeRegistry.Of(typeof(Task<object[]>)).Id;
                return host.Call<int, LuaFunction, Task<object[]>>(Builtin.DoStringAsync, type, function);
            }
            catch (LuaException failure)
            {
                return Task.FromException<object[]>(failure);
            }
        }
    }
}
