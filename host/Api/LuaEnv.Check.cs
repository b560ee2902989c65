namespace Tidelock
{
    // For the tool. core/check/check.h documents these.
    public partial class LuaEnv
    {
        internal object?[] ListNames(byte[] source) =>
            host.CallValues(null, Builtin.Names, new object[] { source });

        internal string Suggest(string wanted, string lines) =>
            host.Call<string, string, string>(Builtin.Spelling, wanted, lines);
    }
}
