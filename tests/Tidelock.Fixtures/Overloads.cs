using System;
using System.Collections.Generic;
using Tidelock;

namespace Fixtures
{
    // Each overload returns a name for itself.
    public static class NarrowFirst
    {
        public static string Of(int value) => "int";
        public static string Of(long value) => "long";
        public static string Of(double value) => "double";
        public static string Of(object value) => "object";
    }

    public static class WideFirst
    {
        public static string Of(object value) => "object";
        public static string Of(double value) => "double";
        public static string Of(long value) => "long";
        public static string Of(int value) => "int";
    }

    public static class Overloads
    {
        public static string Real(float value) => "float";
        public static string Real(double value) => "double";

        public static string IntOrFloat(int value) => "int";
        public static string IntOrFloat(float value) => "float";

        public static string IntOrObject(object value) => "object";
        public static string IntOrObject(int value) => "int";

        public static string StringOrObject(string value) => "string";
        public static string StringOrObject(object value) => "object";

        public static string ByteOrString(string value) => "string";
        public static string ByteOrString(byte value) => "byte";

        public static string IntOrUnit(int value) => "int";
        public static string IntOrUnit(Unit value) => "Unit";

        public static string Simple(bool value) => "bool";
        public static string Simple(Team value) => "Team";
        public static string Simple(Access value) => "Access";
        public static string Simple(byte[] value) => "bytes";
        public static string Simple(char value) => "char";
        public static string Simple(string value) => "string";
        public static string Simple(int value) => "int";
        public static string Simple(Action value) => "Action";

        public static string Nearest(object value) => "object";
        public static string Nearest(Actor value) => "Actor";
        public static string Nearest(Unit value) => "Unit";
        public static string Nearest(IEnumerable<int> value) => "IEnumerable";
        public static string Nearest(IList<int> value) => "IList";

        public static string Crossed(Unit a, Actor b) => "Unit, Actor";
        public static string Crossed(Actor a, Unit b) => "Actor, Unit";

        public static string Unrelated(Unit value) => "Unit";
        public static string Unrelated(Transform value) => "Transform";

        public static string Raw(Vec3 value) => "Vec3";
        public static string Raw(LuaTable value) => "LuaTable";

        public static string Shape(Vec3 value) => "Vec3";
        public static string Shape(Size value) => "Size";

        public static string Tail(params int[] values) => "params";
        public static string Tail(int a) => "one";
        public static string Tail(int a, int b, int c = 0) => "optional";
        public static string Tail(int a, int b) => "two";

        public static string Open<T>(T value) => "generic";
        public static string Open(int value) => "int";

        public static string Scan(int value, out int rest) { rest = value + 1; return "out"; }
        public static string Scan(int value) => "plain";
    }
}
