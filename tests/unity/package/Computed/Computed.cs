using System;
using Tidelock;

namespace Computed
{
    public static class Lists
    {
        [Hotfix]
        public static Type[] All => typeof(Lists).Assembly.GetTypes();
    }
}
