using System;
using System.IO;
using System.Linq;
using Tidelock;

namespace Fixtures
{
    /// <summary>A patch store in a folder of its own. Files and sets come as Base64.</summary>
    public sealed class Device : IDisposable
    {
        readonly string folder = Path.Combine(Path.GetTempPath(), "tidelock-" + Guid.NewGuid());
        readonly PatchStore store;

        public Device(string app, string appVersion, string publicKey)
        {
            Directory.CreateDirectory(folder);
            store = new PatchStore(folder, app, appVersion, publicKey);
        }

        public long MinimumVersion => store.MinimumVersion;

        public void Write(string name, string file) =>
            File.WriteAllBytes(Path.Combine(folder, name), Convert.FromBase64String(file));

        public string Read(string name) => File.ReadAllText(Path.Combine(folder, name));

        public string Install(string set)
        {
            try
            {
                return store.Install(new MemoryStream(Convert.FromBase64String(set))).ToString();
            }
            catch (PatchException refusal)
            {
                return refusal.Problem.ToString();
            }
        }

        public long Boot(out string problems)
        {
            PatchBoot boot = store.Boot();
            problems = string.Join(" ", boot.Problems.Select(each => each.Problem.ToString()));
            return boot.Version;
        }

        public bool Confirm() => store.Confirm();

        public byte[] Load(string module) => store.Load(ref module);

        public void Dispose()
        {
            store.Dispose();
            Directory.Delete(folder, recursive: true);
        }
    }
}
