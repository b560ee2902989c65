#include "host.h"
#include "members.h"

#define BUILT_IN(id, keyword, system_name) [id] = {keyword, "System." system_name, id, .base = TL_OBJECT}
#define FIXTURE(id, short_name, ...) [id] = {short_name, "Fixtures." short_name, __VA_ARGS__}
#define SEQUENCE (TL_TYPE_SEQUENCE | TL_TYPE_ENUMERABLE | TL_TYPE_INERT)

static const tl_TypeInfo types[TYPE_END] = {
    [TL_VOID] = {"void", "System.Void", TL_VOID, .base = 0},
    BUILT_IN(TL_BOOL, "bool", "Boolean"),
    BUILT_IN(TL_SBYTE, "sbyte", "SByte"),
    BUILT_IN(TL_BYTE, "byte", "Byte"),
    BUILT_IN(TL_SHORT, "short", "Int16"),
    BUILT_IN(TL_USHORT, "ushort", "UInt16"),
    BUILT_IN(TL_INT, "int", "Int32"),
    BUILT_IN(TL_UINT, "uint", "UInt32"),
    BUILT_IN(TL_LONG, "long", "Int64"),
    BUILT_IN(TL_ULONG, "ulong", "UInt64"),
    BUILT_IN(TL_NINT, "nint", "IntPtr"),
    BUILT_IN(TL_NUINT, "nuint", "UIntPtr"),
    BUILT_IN(TL_CHAR, "char", "Char"),
    BUILT_IN(TL_FLOAT, "float", "Single"),
    BUILT_IN(TL_DOUBLE, "double", "Double"),
    [TL_DECIMAL] = {"decimal", "System.Decimal", TL_DECIMAL, .size = 16, .base = TL_OBJECT},
    BUILT_IN(TL_STRING, "string", "String"),
    [TL_BYTES] = {"byte[]", "System.Byte[]", TL_BYTES, SEQUENCE | TL_TYPE_ARRAY, .element = TL_BYTE},
    [TL_OBJECT] = {"object", "System.Object", TL_OBJECT, .base = 0},
    BUILT_IN(TL_TYPE, "Type", "Type"),
    FIXTURE(TL_TABLE, "LuaTable", TL_TABLE, .base = TL_OBJECT),
    FIXTURE(TL_FUNCTION, "LuaFunction", TL_FUNCTION, .base = TL_OBJECT),
    FIXTURE(TL_THREAD, "LuaThread", TL_THREAD, .base = TL_OBJECT),

    FIXTURE(TYPE_TEAM, "Team", TL_ENUM, .inner = TL_INT),
    FIXTURE(TYPE_VEC, "Vec", TL_STRUCT, .size = 12),
    FIXTURE(TYPE_RGB, "Rgb", TL_STRUCT, .size = 3),
    FIXTURE(TYPE_LABEL, "Label", TL_BOXED, .base = TL_OBJECT),
    FIXTURE(TYPE_UNIT, "Unit", TL_CLASS, .base = TL_OBJECT),
    FIXTURE(TYPE_HERO, "Hero", TL_CLASS, .base = TYPE_UNIT),
    FIXTURE(TYPE_MOVER, "IMover", TL_CLASS, .flags = TL_TYPE_INTERFACE),
    FIXTURE(TYPE_FUNC, "Func", TL_CLASS, TL_TYPE_DELEGATE, .invoke = METHOD_FUNC),
    FIXTURE(TYPE_SPLIT, "Split", TL_CLASS, TL_TYPE_DELEGATE, .invoke = METHOD_SPLIT),
    FIXTURE(TYPE_INTS, "int[]", TL_CLASS, SEQUENCE | TL_TYPE_ARRAY, .element = TL_INT),
    FIXTURE(TYPE_STRINGS, "string[]", TL_CLASS, SEQUENCE | TL_TYPE_ARRAY, .element = TL_STRING),
    FIXTURE(TYPE_OBJECTS, "object[]", TL_CLASS, SEQUENCE | TL_TYPE_ARRAY, .element = TL_OBJECT),
    FIXTURE(TYPE_UNITS, "List<Unit>", TL_CLASS, SEQUENCE, .element = TYPE_UNIT),
    FIXTURE(TYPE_GRID, "int[][]", TL_CLASS, SEQUENCE | TL_TYPE_ARRAY, .element = TYPE_INTS),
    FIXTURE(TYPE_MAP, "Map", TL_CLASS, TL_TYPE_MAP | TL_TYPE_INERT, .key = TL_STRING, .element = TL_OBJECT),
    FIXTURE(TYPE_MAYBE_INT, "int?", TL_NULLABLE, .inner = TL_INT),
    FIXTURE(TYPE_MAYBE_LABEL, "Label?", TL_NULLABLE, .inner = TYPE_LABEL),
    FIXTURE(TYPE_INT_SPAN, "Span<int>", TL_SPAN, TL_TYPE_SEQUENCE, .inner = TYPE_INTS, .element = TL_INT),
    FIXTURE(TYPE_CURSOR, "Cursor", TL_CLASS, .base = TL_OBJECT),
    FIXTURE(TYPE_ECHO, "Echo", TL_CLASS, .base = TL_OBJECT),
    FIXTURE(TYPE_CALLS, "Calls", TL_CLASS, .base = TL_OBJECT),
    FIXTURE(TYPE_HEAP, "Heap", TL_CLASS, .base = TL_OBJECT),
};

const tl_TypeInfo *type_info(tl_TypeId type) {
    REQUIRE(type >= 0 && type < TYPE_END);
    return &types[type];
}

bool type_is_assignable(tl_TypeId from, tl_TypeId to) {
    return from == to || to == TL_OBJECT || (from == TYPE_HERO && (to == TYPE_UNIT || to == TYPE_MOVER));
}
