namespace Tidelock.Conformance
{
    public enum Verdict { Passed, Failed, Skipped }

    /// <summary>How one test ended. A test that did not pass has a message.</summary>
    public sealed class Outcome
    {
        public Outcome(string file, string test, Verdict verdict, string message = null)
        {
            File = file;
            Test = test;
            Verdict = verdict;
            Message = message;
        }

        public string File { get; }
        public string Test { get; }
        public Verdict Verdict { get; }
        public string Message { get; }
    }
}
