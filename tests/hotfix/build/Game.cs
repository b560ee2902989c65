using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using Tidelock;

using var env = new LuaEnv();
try
{
    env.DoString("xlua.hotfix(CS.Shop, 'Price', function(count) return count * 3 end)");
}
catch (LuaException failure)
{
    Console.WriteLine(failure.Message);
}
int added = typeof(Shop).GetMethods(BindingFlags.NonPublic | BindingFlags.Static)
    .Count(x => x.Name.Contains("Original"));
Console.WriteLine($"price {Shop.Price(2)}, line {Shop.Line()}, {added} originals, primes {Shop.Primes[2]}");

[Hotfix(HotfixFlag.IgnoreProperty)]
public static class Shop
{
    public static ReadOnlySpan<long> Primes => [2, 3, 5];

    public static int Price(int count) => count;

#line 1000
    public static int Line() => new StackFrame(0, true).GetFileLineNumber();
#line default
#if BROKEN
    public static ref int Stock(int[] stock) => ref stock[0];

    [Hotfix]
    static Shop() { }

    [Hotfix]
    static List<Type> Foreign => [typeof(Uri)];

    [Hotfix]
    static Type[] Throws => throw new InvalidOperationException("no list today");
#endif
}
