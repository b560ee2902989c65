using System;

namespace Fixtures
{
    public enum Team { None, Red, Blue }

    [Flags]
    public enum Access { None = 0, Read = 1, Write = 2, Run = 4, All = Read | Write | Run }

    public enum Tiny : sbyte { Low = -128, High = 127 }

    [Flags]
    public enum Wide : ulong { Bottom = 1, Top = 1UL << 63 }

    public enum Aliased { First = 1, Default = First }
}
