using System.Runtime.InteropServices;

namespace Fixtures
{
    public unsafe struct Block
    {
        public int* start;
        public int length;
    }

    public static unsafe class Pointers
    {
        public delegate int* Step(int* from);

        public static int* New(int length) => (int*)Marshal.AllocHGlobal(length * sizeof(int));
        public static void Write(int* start, int index, int value) => start[index] = value;
        public static int Read(int* at) => *at;
        public static int FirstByte(byte* at) => *at;
        public static bool IsNull(void* at = null) => at == null;
        public static int Last(Block block) => block.start[block.length - 1];
        public static int ReadAfter(int* from, Step step) => *step(from);
        public static int* Next(int* at) => at + 1;
        public static string Pick(int* at) => "pointer";
        public static string Pick(long number) => "number";
    }
}
