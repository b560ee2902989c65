using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tidelock;

namespace Woven
{
    [Hotfix]
    public class Waves
    {
        public int Size = 2;

        public IEnumerator Start()
        {
            yield return "wait";
        }

        public IEnumerable<int> Count(int from)
        {
            for (int i = 0; i < Size; i++) yield return from + i;
        }

        public string RunStart()
        {
            string log = "";
            for (IEnumerator steps = Start(); steps.MoveNext();) log += (steps.Current ?? "null") + " ";
            return log;
        }

        /// <summary>Enumerates one result inside itself.</summary>
        public string Pairs()
        {
            IEnumerable<int> numbers = Count(1);
            return string.Join(" ", from a in numbers from b in numbers select $"{a}{b}");
        }
    }
}
