#include "library/xlua_structs.h"

#include <string.h>

#include "binding/access.h"
#include "errors/raise.h"

// The upvalues of an accessor. The last two remember the field that it found last.
enum { OFFSET = 1, KIND, OWNER, FIELD };

static tl_Type *check_struct(lua_State *L) {
    const tl_Box *box = lua_isnone(L, 1) ? NULL : tl_box(tl_in(L, 1));
    if (!box || !tl_kind_is_plain_struct(tl_box_type(L, box)->kind)) {
        luaL_typeerror(L, 1, "struct with no references");
        __builtin_unreachable();
    }
    return tl_box_type(L, box);
}

static int clone_struct(lua_State *L) {
    tl_Type *type = check_struct(L);
    tl_push(L, tl_struct_make(L, type, tl_box_bytes(tl_box(tl_in(L, 1)))));
    tl_collect_if_due(L);
    return 1;
}

// The offset only picks one of the fields that a script could name, so a wrong one corrupts nothing.
static tl_Property *find_field(lua_State *L, tl_Type *type) {
    lua_Integer offset = lua_tointeger(L, lua_upvalueindex(OFFSET));
    tl_TypeId kind = (tl_TypeId)lua_tointeger(L, lua_upvalueindex(KIND));
    tl_member_push_names(L, type, false);
    int names = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, names); lua_settop(L, names + 1)) {
        if (lua_isboolean(L, -1) && tl_member_push(L, type, false, -2) == LUA_TLIGHTUSERDATA) {
            tl_Property *field = lua_touserdata(L, -1);
            if (field->read.kind == TL_PLACE_STRUCT && field->read.offset == offset && field->kind == kind &&
                strncmp(field->getter->info->name, "get_", 4) != 0) {
                lua_settop(L, names - 1);
                return field;
            }
        }
    }
    tl_raise(L, "'%s' has no %s field at offset %I", type->name, tl_type_get(L, kind)->name, offset);
}

static tl_Property *check_field(lua_State *L) {
    tl_Type *type = check_struct(L);
    if (lua_touserdata(L, lua_upvalueindex(OWNER)) != type) {
        lua_pushlightuserdata(L, find_field(L, type));
        lua_replace(L, lua_upvalueindex(FIELD));
        lua_pushlightuserdata(L, type);
        lua_replace(L, lua_upvalueindex(OWNER));
    }
    return lua_touserdata(L, lua_upvalueindex(FIELD));
}

static int get_field(lua_State *L) {
    lua_pushlightuserdata(L, check_field(L));
    tl_member_read(L, 1);
    return 1;
}

static int set_field(lua_State *L) {
    lua_settop(L, 2);
    tl_property_set(L, check_field(L), 1, 2, NULL);
    return 0;
}

static void push_accessor(lua_State *L, lua_CFunction accessor, lua_Integer offset, tl_Kind kind) {
    lua_pushinteger(L, offset);
    lua_pushinteger(L, kind);
    lua_pushnil(L);
    lua_pushnil(L);
    lua_pushcclosure(L, accessor, FIELD);
}

static int make_accessors(lua_State *L) {
    // By xLua's type codes.
    static const tl_Kind kinds[] = {TL_SBYTE, TL_BYTE, TL_SHORT, TL_USHORT, TL_INT,
                                    TL_UINT,  TL_LONG, TL_ULONG, TL_FLOAT,  TL_DOUBLE};
    lua_Integer offset = luaL_checkinteger(L, 1);
    lua_Integer code = luaL_checkinteger(L, 2);
    luaL_argcheck(L, offset >= 0, 1, "the offset is negative");
    luaL_argcheck(L, (size_t)code < sizeof kinds / sizeof *kinds, 2, "a type code is from 0 to 9");
    push_accessor(L, get_field, offset, kinds[code]);
    push_accessor(L, set_field, offset, kinds[code]);
    return 2;
}

void tl_xlua_structs_register(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"genaccessor", make_accessors}, {"structclone", clone_struct}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
