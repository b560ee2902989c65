using System;
using System.Collections.Generic;
using System.Linq;
using Tidelock;

namespace Woven.Marks
{
    public static class Lists
    {
        [Hotfix]
        static readonly List<Type> ByField = new List<Type> { typeof(InField), typeof(InField.Inner<>) };

        [Hotfix(HotfixFlag.IgnoreProperty)]
        public static IEnumerable<Type> ByQuery =>
            from type in System.Reflection.Assembly.Load("Tidelock.Hotfix.Woven").GetTypes()
            where type.Name.StartsWith("InQuery")
            select type;
    }

    public class InField
    {
        public static int Run() => new Inner<int>().Run();

        internal class Inner<T>
        {
            public int Run() => 1;
        }
    }

    public class InQuery
    {
        public static int Size => 1;

        public static int Run() => 1;
    }

    public class Unmarked
    {
        public static int Run() => 1;
    }

    public class OneMember
    {
        [Hotfix]
        public static int Size { get; set; }

        public static int Run() => 1;
    }

    [Hotfix(HotfixFlag.IgnoreNotPublic | HotfixFlag.IgnoreCompilerGenerated | HotfixFlag.IgnoreUnsupported
        | HotfixFlag.Inline | HotfixFlag.IntKey | HotfixFlag.ValueTypeBoxing | HotfixFlag.AdaptByDelegate)]
    public class Flagged
    {
        public static int Auto { get; set; }
        public static int Written => Private();

        public static unsafe int Pointer(int* address) => *address;

        [HotfixIgnore]
        public static int Exempt() => 1;

        static int Private() => 1;
    }

    [Hotfix]
    public class Lazy
    {
        static Lazy() => Witness.HasRun = true;

        public static int Run() => 1;
    }

    [Hotfix]
    public static class Witness
    {
        public static bool HasRun;

        public static int RunHidden() => Hidden.Run();

        [Hotfix]
        class Hidden
        {
            public static int Run() => 1;
        }
    }
}
