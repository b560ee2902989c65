using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Tidelock.Sweep
{
    /// <summary>Counts outcomes. A method, an accessor, a constant and a bridge each count as one.</summary>
    sealed class Tally
    {
        // Under this share, a rule has begun to refuse what it should not.
        const double LeastBound = 0.97;

        readonly bool listsRefusals;
        readonly Dictionary<string, int> refusals = new Dictionary<string, int>();
        int bound, untried, faults;

        public Tally(bool listsRefusals) => this.listsRefusals = listsRefusals;

        public bool Passes => faults == 0 && bound > LeastBound * (bound + refusals.Values.Sum());

        public void Bound() => bound++;

        /// <summary>A generic definition whose constraints no sample meets.</summary>
        public void Untried() => untried++;

        public void Refused(object member, string reason)
        {
            if (listsRefusals) Console.WriteLine($"  {member}: {reason}");
            refusals[KindOf(reason)] = refusals.GetValueOrDefault(KindOf(reason)) + 1;
        }

        public void Fault(object member, string message)
        {
            faults++;
            Console.WriteLine($"FAIL {member}: {message}");
        }

        public void Print()
        {
            foreach (var (reason, count) in refusals.OrderByDescending(entry => entry.Value))
                Console.WriteLine($"{count,7}  {reason}");
            Console.WriteLine($"{bound} bound, {refusals.Values.Sum()} refused, "
                + $"{untried} generic with no sample, {faults} failed");
        }

        // Leaves out the names of parameters and types.
        static string KindOf(string reason)
        {
            reason = Regex.Replace(reason, @" '[^']*'| \(.*\)|: .*", "");
            reason = Regex.Replace(reason, @"hold a .* to call", "hold a value to call");
            reason = Regex.Replace(reason, @"returns a .*, which", "returns a Span, which");
            return Regex.Replace(reason, @"^(?!it ).* is abstract$", "its class is abstract");
        }
    }
}
