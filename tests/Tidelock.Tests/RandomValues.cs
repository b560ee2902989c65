using System.Runtime.InteropServices;
using System.Text;

namespace Tidelock.Tests;

/// <summary>
/// Makes values of the supported types, with their edge cases more often than chance would.
/// </summary>
sealed class RandomValues(int seed)
{
    readonly Random random = new(seed);

    public T Bits<T>() where T : unmanaged
    {
        T value = default;
        Span<byte> bytes = MemoryMarshal.AsBytes(new Span<T>(ref value));
        int shape = random.Next(10);
        if (shape >= 4) random.NextBytes(bytes);
        // Zero, the least signed value, all ones, and the greatest signed value.
        if (shape is 2 or 3) bytes.Fill(0xFF);
        if (shape is 1 or 3) bytes[^1] ^= 0x80;
        return value;
    }

    public bool Flag() => random.Next(2) == 0;

    public decimal Decimal() => new(Bits<int>(), Bits<int>(), Bits<int>(), Flag(), (byte)random.Next(29));

    public string String()
    {
        var text = new StringBuilder();
        int limit = Pick(0x80, 0x800, 0x10000, 0x110000);
        for (int length = Length(); length > 0; length--)
            if (Rune.TryCreate(random.Next(limit), out Rune rune)) text.Append(rune.ToString());
        return text.ToString();
    }

    public Packed Packed() => new()
    {
        flag = Flag(),
        letter = Bits<char>(),
        small = Bits<byte>(),
        pointer = Bits<nint>(),
        otherFlag = Flag(),
        team = Bits<Team>(),
        weight = random.NextDouble(),
        tail = Bits<short>(),
    };

    public T[] Array<T>(Func<T> element) => [.. Enumerable.Range(0, Length()).Select(_ => element())];

    public T Pick<T>(params T[] choices) => choices[random.Next(choices.Length)];

    int Length() => random.Next(Pick(4, 50, 300));
}
