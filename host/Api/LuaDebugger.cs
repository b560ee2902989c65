using System;
using System.IO;

namespace Tidelock
{
    /// <summary>
    /// A debugger's back end, for <see cref="LuaOptions.Debugger"/>. It talks only to an editor on this
    /// machine, and whatever connects can run any code, so leave it out of what you ship.
    /// </summary>
    public sealed class LuaDebugger
    {
        private const string StartChunk =
            "local kind, path, port, wait = ... require('tidelock.debugger')[kind](path, port, wait)";

        private readonly string path;
        private readonly bool isEmmy;
        private int port;

        /// <summary>Names the back end. The file's name says which it is.</summary>
        /// <param name="path">That of <c>LuaPanda.lua</c>, or of EmmyLua's <c>emmy_core</c> library.</param>
        /// <exception cref="ArgumentException">The file is neither.</exception>
        public LuaDebugger(string path)
        {
            string name = Path.GetFileName(path ?? throw new ArgumentNullException(nameof(path)));
            isEmmy = name.Contains("emmy_core", StringComparison.OrdinalIgnoreCase);
            if (!isEmmy && !name.StartsWith("LuaPanda.", StringComparison.OrdinalIgnoreCase))
                throw new ArgumentException($"'{path}' is neither LuaPanda.lua nor an emmy_core library");
            this.path = Path.GetFullPath(path);
            port = isEmmy ? 9966 : 8818;
        }

        /// <summary>
        /// The port on 127.0.0.1, where LuaPanda connects and EmmyLua listens. By default 8818 and 9966.
        /// </summary>
        public int Port
        {
            get => port;
            set => port = value is > 0 and <= ushort.MaxValue
                ? value
                : throw new ArgumentOutOfRangeException(nameof(Port));
        }

        /// <summary>Whether a new environment blocks until the editor is there.</summary>
        public bool WaitForEditor { get; set; }

        internal void Start(LuaEnv env)
        {
            try
            {
                using LuaFunction start = env.LoadString(StartChunk, "=tidelock.debugger");
                start.Call(isEmmy ? "EmmyLua" : "LuaPanda", path, port, WaitForEditor);
            }
            catch
            {
                env.Dispose();
                throw;
            }
        }
    }
}
