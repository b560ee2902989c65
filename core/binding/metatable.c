#include "binding/metatable.h"

#include "binding/access.h"
#include "binding/iteration.h"
#include "binding/operators.h"
#include "calls/invoke.h"
#include "dialects/dialect.h"
#include "errors/raise.h"
#include "values/decimal.h"

#define METATABLE_SIZE 32

static int to_string(lua_State *L) {
    tl_Box *box = tl_object_check(L, 1);
    tl_Type *type = tl_box_type(L, box);
    if (type->kind == TL_DECIMAL) {
        char buffer[TL_DECIMAL_TEXT_SIZE];
        lua_pushstring(L, tl_decimal_format(*(tl_Decimal *)tl_box_bytes(box), buffer));
    } else if (tl_kind_is_primitive(type->kind)) {
        tl_Slot slots[TL_VALUE_SLOTS] = {*tl_box_slot(box)};
        tl_push(L, tl_make(L, tl_env_of(L), type, type->kind, slots));
        luaL_tolstring(L, -1, NULL);
    } else if (tl_box_is_detached(type, box)) {
        lua_pushfstring(L, "destroyed %s", type->name);
    } else if (tl_object_send(L, 1, "ToString", 0) <= 0 || lua_type(L, -1) != LUA_TSTRING) {
        lua_pushstring(L, type->name);
    } else if (tl_dialect_has(L, TL_SWITCH_PLAIN_TEXT)) {
        return 1;
    } else if (type->kind == TL_ENUM) {
        lua_pushfstring(L, "%s: %I", lua_tostring(L, -1), (lua_Integer)tl_box_slot(box)->integer);
    } else if (type->kind == TL_CLASS && tl_object_send(L, 1, "GetHashCode", 0) == 1) {
        // Scripts use this text as a key, so two objects with one name must differ.
        lua_pushfstring(L, "%s: %I", lua_tostring(L, -2), lua_tointeger(L, -1));
    }
    return 1;
}

static int length(lua_State *L) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, 1));
    lua_pushliteral(L, ".length");
    if (tl_member_push(L, type, false, -1) == LUA_TNIL) {
        tl_raise(L, "attempt to get the length of a %s, which is not a collection", type->name);
    }
    tl_member_read(L, 1);
    return 1;
}

static int close_variable(lua_State *L) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, 1));
    const tl_Group *dispose = tl_member_special(L, type, TL_SPECIAL_DISPOSE);
    lua_settop(L, 1);
    if (dispose ? tl_group_try(L, dispose, 1, 1) < 0 : tl_object_send(L, 1, "Dispose", 0) < 0) {
        tl_raise(L, "cannot close a %s, which has no Dispose", type->name);
    }
    return 0;
}

void tl_metatables_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"__tostring", to_string},   {"__len", length}, {"__pairs", tl_iteration_pairs},
        {"__close", close_variable}, {NULL, NULL},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    tl_operators_register(L);
    tl_env_of(L)->metamethods = tl_pin(L);
}

// Pushes a table with these two in the best places of its hash part, and then all of `source`'s others.
static void push_copy(lua_State *L, int source, int index, int newindex) {
    lua_createtable(L, 0, METATABLE_SIZE);
    for (int pass = 0; pass < 2; pass++) {
        lua_pushvalue(L, index);
        lua_setfield(L, -2, "__index");
        lua_pushvalue(L, newindex);
        lua_setfield(L, -2, "__newindex");
        for (lua_pushnil(L); pass == 0 && lua_next(L, source); lua_rawset(L, -4)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
        lua_pop(L, pass);
    }
}

static void create(lua_State *L, void *context) {
    tl_Type *type = context;
    if (!type->instance.members) {
        type->instance.members = tl_env_new_table(L, 0, NULL);
    }
    int base = lua_gettop(L);
    tl_pinned_push(L, tl_env_of(L)->metamethods);
    lua_pushcfunction(L, tl_object_index);
    lua_pushcfunction(L, tl_object_newindex);
    push_copy(L, base + 1, base + 2, base + 3);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    if (type->flags & TL_TYPE_DELEGATE) {
        lua_pushcfunction(L, tl_object_call);
        lua_setfield(L, -2, "__call");
    }
    tl_metatable_specialize(L, type, false);
    type->metatable = tl_pin(L);
}

void tl_metatable_create(lua_State *L, tl_Type *type) {
    tl_engine_run_quietly(L, create, type);
}

// ---- Casts -------------------------------------------------------------------------------------

// Pushes the view's member for the key at 2, and says if there is one.
static bool push_viewed(lua_State *L, tl_Type *view) {
    const tl_Box *box = tl_object_check(L, 1);
    if (lua_type(L, 2) != LUA_TSTRING || !tl_type_is_assignable(L, box->type, view->id)) {
        return false;
    }
    return tl_member_push(L, view, false, 2) != LUA_TNIL;
}

static int view_index(lua_State *L) {
    if (!push_viewed(L, lua_touserdata(L, lua_upvalueindex(1)))) {
        return tl_object_index(L);
    }
    tl_member_read(L, 1);
    return 1;
}

static int view_newindex(lua_State *L) {
    tl_Type *view = lua_touserdata(L, lua_upvalueindex(1));
    lua_settop(L, 3);
    if (!push_viewed(L, view)) {
        return tl_object_newindex(L);
    }
    tl_member_write(L, view, lua_tostring(L, 2), 1, 3);
    return 0;
}

void tl_metatable_cast(lua_State *L, int index, tl_Type *view) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, index));
    if (!tl_type_is_assignable(L, type->id, view->id)) {
        tl_raise(L, "cannot cast a %s to %s", type->name, view->name);
    }
    int base = lua_gettop(L);
    tl_pinned_push(L, type->metatable);
    // A struct already shows its interfaces, and their methods could not change it in place.
    if (view != type && tl_kind_is_nullable(type->kind)) {
        lua_pushlightuserdata(L, view);
        lua_pushcclosure(L, view_index, 1);
        lua_pushlightuserdata(L, view);
        lua_pushcclosure(L, view_newindex, 1);
        push_copy(L, base + 1, base + 2, base + 3);
    }
    lua_setmetatable(L, index);
    lua_settop(L, base);
}
