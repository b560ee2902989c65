using System;

namespace Tidelock.Conformance
{
    /// <summary>A test that a file has declared. It lasts as long as its environment.</summary>
    sealed class Test
    {
        readonly string file;
        readonly string name;
        readonly string skipped;
        readonly LuaFunction body;

        public Test(string file, LuaTable declaration)
        {
            this.file = file;
            name = declaration.Get<string>("name");
            skipped = declaration.Get<string>("skipped");
            body = declaration.Get<LuaFunction>("run");
            RunsOnce = declaration.Get<bool?>("runs_once") == true;
        }

        public bool RunsOnce { get; }

        public bool IsSkipped => skipped != null;

        public static string Describe(Exception exception) =>
            exception is LuaException ? exception.Message : exception.ToString();

        public Outcome Ended(Verdict verdict, string message = null) =>
            new Outcome(file, name, verdict, message);

        public void Call() => body.Call();

        public Outcome Run()
        {
            if (IsSkipped) return Ended(Verdict.Skipped, skipped);
            try
            {
                Call();
                return Ended(Verdict.Passed);
            }
            catch (Exception exception)
            {
                return Ended(Verdict.Failed, Describe(exception));
            }
        }
    }
}
