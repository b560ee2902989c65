// What the conformance scripts use. A test that passes in strict mode has all that it needs under NativeAOT.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Text;
using System.Text.RegularExpressions;
using Fixtures;
using Tidelock;

[assembly: LuaCallCSharp(Assembly = "Tidelock.Fixtures")]
[assembly: ReflectionUse(typeof(Vault), typeof(Alarm), typeof(Door))]
[assembly: CSharpCallLua(typeof(Func<Func<bool>, bool>))]
[assembly: LuaCallCSharp(Namespace = "Tidelock.Cast")]

namespace Tidelock.Aot
{
    static class Exports
    {
        [LuaCallCSharp]
        public static readonly Type[] Slots =
        {
            typeof(Slot<bool>), typeof(Slot<sbyte>), typeof(Slot<byte>), typeof(Slot<short>),
            typeof(Slot<ushort>), typeof(Slot<int>), typeof(Slot<uint>), typeof(Slot<long>),
            typeof(Slot<ulong>), typeof(Slot<char>), typeof(Slot<IntPtr>), typeof(Slot<UIntPtr>),
            typeof(Slot<float>), typeof(Slot<double>), typeof(Slot<decimal>), typeof(Slot<string>),
            typeof(Slot<byte[]>), typeof(Slot<object>), typeof(Slot<Type>), typeof(Slot<Team>),
            typeof(Slot<Tiny>), typeof(Slot<Wide>), typeof(Slot<Vec3>), typeof(Slot<Size>),
            typeof(Slot<Segment>), typeof(Slot<Label>), typeof(Slot<Meters>), typeof(Slot<int?>),
            typeof(Slot<bool?>), typeof(Slot<Vec3?>), typeof(Slot<Team?>), typeof(Slot<Label?>),
            typeof(Slot<Unit>), typeof(Slot<INamed>), typeof(Slot<IComparable>), typeof(Slot<int[]>),
            typeof(Slot<List<int>>), typeof(Slot<List<Label>>), typeof(Slot<Dictionary<string, int>>),
            typeof(Slot<Dictionary<Team, List<int>>>),
        };

        [LuaCallCSharp]
        public static readonly Type[] Others =
        {
            typeof(LuaEnv), typeof(LuaTable), typeof(LuaFunction), typeof(LuaThread), typeof(LuaException),
            typeof(Cast.Any<short>), typeof(Crate<short>), typeof(Crate<char>), typeof(Outer.Cell<int>),
            typeof(Arity<int>), typeof(List<int>), typeof(Dictionary<string, List<Vec3>>),
            typeof(string), typeof(int), typeof(long), typeof(ulong), typeof(IntPtr), typeof(UIntPtr),
            typeof(Convert), typeof(Math), typeof(DateTime), typeof(TimeSpan), typeof(Version),
            typeof(StringBuilder), typeof(Encoding), typeof(Regex), typeof(Match), typeof(GroupCollection),
            typeof(System.Globalization.CultureInfo), typeof(System.Reflection.BindingFlags),
            typeof(Vector3), typeof(Matrix4x4), typeof(BigInteger), typeof(Complex),
            typeof(System.Runtime.InteropServices.Marshal), typeof(Activator),
            typeof(System.Threading.Tasks.Task<int>), typeof(System.IO.Path),
        };

        [LuaCallCSharp]
        public static void GenericMethods(Generics generics, List<int> numbers, Shelf shelf)
        {
            Generics.NameOf(1);
            Generics.NameOf(1L);
            Generics.NameOf(1f);
            Generics.NameOf(1d);
            Generics.NameOf(true);
            Generics.NameOf<byte>(1);
            Generics.NameOf(Vec3.Up);
            Generics.NameOf(Team.Red);
            Generics.Both(1, "");
            Generics.Both<byte, string>(1, "");
            Generics.Both<byte, Vec3>(1, Vec3.Up);
            Generics.ElementOf(numbers);
            Generics.ElementOf(shelf.prices);
            Generics.TryFirst(numbers, out _);
            Generics.Weigh("", _ => 0);
            Generics.Weigh("", _ => 0.0);
            generics.Echo(1d);
            generics.Echo(Vec3.Up);
            generics.Take<int>();
            generics.Take<int>(1);
            new Crate<string>("").With(1d);
            numbers.Second();
        }

        [LuaCallCSharp]
        public static void Linq(IEnumerable<int> numbers)
        {
            numbers.Where(_ => true).Where((_, _) => true).Take(1).Select(_ => (object)null).ToList();
            numbers.OrderBy(_ => (object)null).ToArray();
            numbers.Aggregate((a, _) => a);
            numbers.Any(_ => true);
            numbers.Count();
            numbers.Count(_ => true);
            numbers.First(_ => true);
            numbers.Sum(_ => 0.0);
        }
    }
}
