using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;

namespace Tidelock
{
    /// <summary>
    /// Reloads modules when their files change. Its creator owns it, and calls <see cref="Poll"/> from one
    /// thread, so that a reload never comes in the middle of a frame.
    /// </summary>
    public sealed class ModuleWatcher : IDisposable
    {
        // Editors save in several steps, and the file may be empty between them.
        private const int QuietMilliseconds = 100;

        private readonly LuaEnv env;
        private readonly string folder;
        private readonly FileSystemWatcher watcher;
        private Dictionary<string, (DateTime, long)> stamps;
        private volatile bool isDirty;
        private int lastEvent;

        /// <summary>Starts to watch a folder of scripts, and those below it.</summary>
        public ModuleWatcher(LuaEnv env, string folder)
        {
            this.env = env ?? throw new ArgumentNullException(nameof(env));
            this.folder = Path.GetFullPath(folder);
            watcher = new FileSystemWatcher(this.folder) { IncludeSubdirectories = true };

            // Events can be lost, so any of them only leads to a look at every file.
            watcher.Changed += OnEvent;
            watcher.Created += OnEvent;
            watcher.Renamed += OnEvent;
            watcher.Error += OnEvent;
            watcher.EnableRaisingEvents = true;
            stamps = ReadStamps();
        }

        /// <summary>A module was reloaded.</summary>
        public event Action<ReloadResult>? Reloaded;

        /// <summary>The named module failed to reload, and is as it was.</summary>
        public event Action<string, LuaException>? Failed;

        /// <summary>The script at this full path changed, but is no loaded module.</summary>
        public event Action<string>? Skipped;

        /// <summary>Whether <see cref="Poll"/> has work to do.</summary>
        public bool IsDue =>
            isDirty && Environment.TickCount - Volatile.Read(ref lastEvent) >= QuietMilliseconds;

        /// <summary>
        /// Reloads what has changed, and raises the events. It costs nothing if no file has.
        /// </summary>
        public void Poll()
        {
            if (IsDue) ReloadChanges();
        }

        /// <summary>Stops watching.</summary>
        public void Dispose() => watcher.Dispose();

        // A game may keep writing a log beside its scripts, which must not put a reload off for ever.
        private void OnEvent(object sender, EventArgs change)
        {
            bool isScript = change is FileSystemEventArgs file && ScriptPath.ModuleOf(file.FullPath) != null;
            if (!isScript && change is FileSystemEventArgs other && !Directory.Exists(other.FullPath)) return;
            Volatile.Write(ref lastEvent, Environment.TickCount);
            isDirty = true;
        }

        private void ReloadChanges()
        {
            isDirty = false;
            var before = stamps;
            try
            {
                stamps = ReadStamps();
            }
            catch (IOException)
            {
                // The folder changed under the search.
                OnEvent(this, EventArgs.Empty);
                return;
            }
            foreach (string file in stamps.Except(before).Select(stamp => stamp.Key).OrderBy(path => path))
            {
                List<string> modules = ModulesIn(file);
                modules.ForEach(Reload);
                if (modules.Count == 0) Skipped?.Invoke(file);
            }
        }

        private Dictionary<string, (DateTime, long)> ReadStamps() => new DirectoryInfo(folder)
            .EnumerateFiles("*", new EnumerationOptions { RecurseSubdirectories = true })
            .Where(file => ScriptPath.ModuleOf(file.Name) != null && file.Exists)
            .ToDictionary(file => file.FullName, file => (file.LastWriteTimeUtc, file.Length));

        // A loader need not say where it found a module, so the file's place in the folder counts too.
        private List<string> ModulesIn(string file)
        {
            string? byPlace = ScriptPath.ModuleOf(Path.GetRelativePath(folder, file).Replace('\\', '/'));
            var modules = new List<string>();
            using LuaTable paths = env.ModulePaths();
            paths.ForEach<string, byte[]>((module, bytes) =>
            {
                string path = Encoding.UTF8.GetString(bytes);
                bool isSame = File.Exists(path)
                    ? string.Equals(Path.GetFullPath(path), file, StringComparison.OrdinalIgnoreCase)
                    : string.Equals(module.Replace('/', '.'), byPlace, StringComparison.OrdinalIgnoreCase)
                        || string.Equals(
                            ScriptPath.ModuleOf(path), byPlace, StringComparison.OrdinalIgnoreCase);
                if (isSame) modules.Add(module);
            });
            return modules;
        }

        private void Reload(string module)
        {
            ReloadResult result;
            try
            {
                result = env.Reload(module);
            }
            catch (LuaException error)
            {
                Failed?.Invoke(module, error);
                return;
            }
            Reloaded?.Invoke(result);
        }
    }
}
