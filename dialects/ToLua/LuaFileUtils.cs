using System;
using System.Collections.Generic;
using System.IO;

namespace Tidelock.ToLua
{
    /// <summary>
    /// Finds scripts for every <see cref="LuaState"/>. Constructing one, or a subclass that overrides
    /// <see cref="ReadFile"/>, makes it the one in use. For one thread.
    /// </summary>
    public class LuaFileUtils
    {
        private static LuaFileUtils? instance;

        /// <summary>Becomes the <see cref="Instance"/>.</summary>
        public LuaFileUtils() => instance = this;

        /// <summary>The one in use.</summary>
        public static LuaFileUtils Instance
        {
            get => instance ?? new LuaFileUtils();
            protected set => instance = value;
        }

        /// <summary>For subclasses that read bundles. This class reads only files.</summary>
        public bool beZip { get; set; }

        /// <summary>Patterns such as <c>scripts/?.lua</c>.</summary>
        protected List<string> searchPaths { get; } = new List<string>();

        /// <summary>Adds a pattern such as <c>scripts/?.lua</c>. False if it is already there.</summary>
        public bool AddSearchPath(string path, bool front = false)
        {
            if (searchPaths.Contains(path ?? throw new ArgumentNullException(nameof(path)))) return false;
            searchPaths.Insert(front ? 0 : searchPaths.Count, path);
            return true;
        }

        /// <summary>False if the pattern was not there.</summary>
        public bool RemoveSearchPath(string path) => searchPaths.Remove(path);

        /// <summary>The path of a script, whose name may end in <c>.lua</c>. Null if there is none.</summary>
        public string? FindFile(string fileName) => Candidates(fileName).Find(File.Exists);

        /// <summary>The bytes of a script, or null if there is none.</summary>
        public virtual byte[]? ReadFile(string fileName) =>
            FindFile(fileName) is string path ? File.ReadAllBytes(path) : null;

        /// <summary>Says where a script was looked for.</summary>
        public virtual string FindFileError(string fileName) =>
            string.Concat(Candidates(fileName).ConvertAll(path => $"\n\tno file '{path}'"));

        /// <summary>Forgets its paths, and stops being the one in use.</summary>
        public virtual void Dispose()
        {
            if (instance == this) instance = null;
            searchPaths.Clear();
        }

        private List<string> Candidates(string fileName)
        {
            string stem = fileName.EndsWith(".lua", StringComparison.Ordinal)
                ? fileName.Substring(0, fileName.Length - ".lua".Length)
                : fileName;
            return Path.IsPathRooted(stem)
                ? new List<string> { stem + ".lua" }
                : searchPaths.ConvertAll(pattern => pattern.Replace("?", stem));
        }
    }
}
