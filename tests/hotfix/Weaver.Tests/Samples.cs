using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Tidelock.Weaver.Tests;

public class Traced
{
    public readonly int Line;

    public Traced(bool early)
    {
        if (early) return;
        int local = new StackFrame(0, true).GetFileLineNumber();
        Line = local;
    }

    public static int Here()
    {
        const DayOfWeek day = DayOfWeek.Sunday;
        for (int i = (int)day; ; i++)
        {
            int inner = new StackFrame(0, true).GetFileLineNumber();
            if (i == 2) return inner;
        }
    }

    public static async Task<int> Later()
    {
        await Task.Yield();
        return new StackFrame(0, true).GetFileLineNumber();
    }
}

public ref struct Cursor
{
    public static int Fine() => 0;

    public int Next() => 0;
}

public unsafe class Unsupported
{
    int field;

    public static void Pointer(int* address) { }
    public static void RefStruct(Cursor cursor) { }
    public static void RefSpan(ref Span<int> span) { }
    public static Span<int> GivesSpan() => default;
    public static void Open<T>(T value) where T : allows ref struct { }
    public static void Variadic(__arglist) { }

    [UnmanagedCallersOnly]
    public static void Native() { }

    public ref int GivesRef() => ref field;
}

/// <summary>What current C# adds to signatures.</summary>
public readonly record struct Money(decimal Amount)
{
    public string Currency { get; init; }

    public static int Count(params ReadOnlySpan<int> values) => values.Length;
    public static decimal Of(ref readonly Money money) => money.Amount;
}

public record Account(Money Balance)
{
    public virtual Account Copy(in Money balance) => new(balance);
}

public record Savings(Money Balance) : Account(Balance)
{
    public override Savings Copy(in Money balance) => new(balance);
}

public static class Modern
{
    public static string Run()
    {
        var money = new Money(2) { Currency = "x" };
        Account account = new Savings(money).Copy(money with { Amount = 3 });
        bool isEqual = account == account with { };
        return $"{account} {Money.Count(Money.Count(), 2)} {Money.Of(in money)} {isEqual}";
    }
}
