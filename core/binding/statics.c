#include "binding/statics.h"

#include "binding/access.h"
#include "binding/namespaces.h"
#include "calls/invoke.h"
#include "convert/fit.h"
#include "dialects/dialect.h"
#include "env/chores.h"
#include "errors/hints.h"
#include "errors/raise.h"
#include "sandbox/sandbox.h"

static tl_Type *own_type(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static int cast_to_enum(lua_State *L) {
    tl_Type *type = own_type(L);
    lua_settop(L, 1);
    tl_Fit fit = tl_fit(L, 1, type);
    if (fit.route != TL_ROUTE_SLOTS) {
        tl_raise(L, "bad argument #1 to '%s.__CastFrom' (%s expected, got %s%s%s)", type->name, type->name,
                 tl_describe_value(L, 1), fit.reason ? ": " : "", fit.reason ? fit.reason : "");
    }
    tl_push(L, tl_enum_make(L, type, fit.slots[0].integer));
    return 1;
}

// What every type's table has besides its members.
static bool push_extra(lua_State *L, tl_Type *type, const char *name) {
    if (strcmp(name, "UnderlyingSystemType") == 0) {
        tl_host_ask_value(L, TL_ASK_TYPE_OBJECT, TL_INTEGER(type->id), TL_INTEGER(0));
        return true;
    }
    if (type->kind == TL_ENUM && strcmp(name, "__CastFrom") == 0) {
        lua_pushlightuserdata(L, type);
        lua_pushcclosure(L, cast_to_enum, 1);
        return true;
    }
    return false;
}

int tl_static_index(lua_State *L) {
    tl_Type *type = own_type(L);
    lua_settop(L, 2);
    tl_chores_run_if_due(L, tl_env_of(L));
    if (lua_type(L, 2) != LUA_TSTRING) {
        return 0;
    }
    bool is_extra = push_extra(L, type, lua_tostring(L, 2));
    if (!is_extra && tl_member_push(L, type, true, 2) == LUA_TNIL) {
        tl_hint_note_miss(L, type, true, lua_tostring(L, 2));
        return 1;
    }
    // Functions and nested types are copied into the table, where Lua finds them with no help.
    // Constants are not, or an assignment could overwrite them.
    if (is_extra || lua_isfunction(L, 3) || lua_istable(L, 3)) {
        tl_pinned_push(L, type->table);
        lua_pushvalue(L, 2);
        lua_pushvalue(L, 3);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
    tl_member_read(L, 0);
    return 1;
}

int tl_static_newindex(lua_State *L) {
    tl_Type *type = own_type(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *name = luaL_checkstring(L, 2);
    lua_settop(L, 3);
    tl_chores_run_if_due(L, tl_env_of(L));
    // A script may replace a static method, whether or not it has been read yet.
    if (tl_member_push(L, type, true, 2) == LUA_TTABLE || tl_group_of(L, -1)) {
        lua_pop(L, 1);
        lua_rawset(L, 1);
    } else {
        tl_member_write(L, type, name, 0, 3);
    }
    return 0;
}

int tl_static_check_types(lua_State *L, int first, tl_TypeId types[TL_MAX_PARAMETERS]) {
    int count = lua_gettop(L) - first + 1;
    luaL_argcheck(L, count <= TL_MAX_PARAMETERS, first + TL_MAX_PARAMETERS, "too many type arguments");
    for (int i = 0; i < count; i++) {
        types[i] = tl_type_check(L, first + i)->id;
    }
    return count;
}

static void push_instantiation(lua_State *L, tl_TypeId definition, const tl_TypeId *types, int count) {
    tl_sandbox_check_type_arguments(L, types, count);
    tl_Slot made =
        TL_ASK(L, TL_ASK_GENERIC_TYPE, TL_INTEGER(definition), TL_POINTER(types), TL_INTEGER(count));
    tl_TypeId id = (tl_TypeId)made.integer;
    tl_sandbox_check_type_arguments(L, &id, 1);
    tl_static_push_table(L, tl_type_get(L, id));
}

bool tl_static_push_generic(lua_State *L, const char *name, int first) {
    int count = lua_gettop(L) - first + 1;
    if (count <= 0 || !tl_type_named_by(L, first)) {
        return false;
    }
    tl_TypeId definition = tl_namespace_find_type(L, lua_pushfstring(L, "%s`%d", name, count));
    lua_pop(L, 1);
    if (definition <= 0) {
        return false;
    }
    tl_TypeId types[TL_MAX_PARAMETERS];
    push_instantiation(L, definition, types, tl_static_check_types(L, first, types));
    return true;
}

int tl_static_construct(lua_State *L) {
    tl_Type *type = own_type(L);
    int count = lua_gettop(L) - 1;
    luaL_checkany(L, 1);
    if (type->flags & TL_TYPE_GENERIC_DEFINITION) {
        tl_TypeId types[TL_MAX_PARAMETERS];
        push_instantiation(L, type->id, types, tl_static_check_types(L, 2, types));
        return 1;
    }
    if (type->kind == TL_ENUM && count == 1 && tl_dialect_has(L, TL_SWITCH_INTEGER_ENUMS)) {
        lua_remove(L, 1);
        return cast_to_enum(L);
    }
    if ((type->flags & TL_TYPE_DELEGATE) && count == 2 && tl_dialect_has(L, TL_SWITCH_EVENT_VALUES) &&
        lua_isfunction(L, 2)) {
        tl_dialect_push(L, "bind");
        lua_insert(L, 2);
        lua_call(L, count--, 1);
    }
    if ((type->flags & TL_TYPE_DELEGATE) && count == 1 && lua_isfunction(L, 2)) {
        tl_reference_push_bridge(L, 2, type);
        return 1;
    }
    const tl_Group *constructors =
        type->flags & TL_TYPE_DELEGATE ? NULL : tl_member_special(L, type, TL_SPECIAL_NEW);
    // Action and Action<T> are one name in Lua.
    if (count > 0 && lua_istable(L, 2) && tl_type_named_by(L, 2)) {
        int results = constructors ? tl_group_try(L, constructors, 2, count) : -1;
        if (results >= 0 || tl_static_push_generic(L, type->info->full_name, 2)) {
            return results >= 0 ? results : 1;
        }
    }
    if (!constructors) {
        tl_raise(L,
                 type->flags & TL_TYPE_DELEGATE ? "the delegate '%s' is made from one function"
                 : tl_is_sandboxed(L)           ? "'%s' has no constructor that the sandbox allows"
                                                : "'%s' has no public constructor",
                 type->name);
    }
    return tl_group_call(L, constructors, 2, count);
}

static int to_string(lua_State *L) {
    lua_pushfstring(L, "type %s", own_type(L)->name);
    return 1;
}

static int next_entry(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

static int enum_pairs(lua_State *L) {
    tl_Type *type = own_type(L);
    lua_settop(L, 0);
    lua_pushcfunction(L, next_entry);
    lua_newtable(L);
    tl_member_push_names(L, type, true);
    for (lua_pushnil(L); lua_next(L, 3); lua_settop(L, 4)) {
        if (lua_isboolean(L, 5) && tl_member_push(L, type, true, 4) == LUA_TUSERDATA) {
            lua_setfield(L, 2, lua_tostring(L, 4));
        }
    }
    lua_pop(L, 1);
    return 2;
}

void tl_static_push_table(lua_State *L, tl_Type *type) {
    static const luaL_Reg functions[] = {
        {"__index", tl_static_index},
        {"__newindex", tl_static_newindex},
        {"__call", tl_static_construct},
        {"__tostring", to_string},
        {NULL, NULL},
    };
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (!type->table) {
        if (!type->statics.members) {
            type->statics.members = tl_env_new_table(L, 0, NULL);
        }
        lua_newtable(L);
        lua_createtable(L, 0, 8);
        lua_pushlightuserdata(L, type);
        luaL_setfuncs(L, functions, 1);
        if (type->kind == TL_ENUM) {
            lua_pushlightuserdata(L, type);
            lua_pushcclosure(L, enum_pairs, 1);
            lua_setfield(L, -2, "__pairs");
        }
        tl_metatable_specialize(L, type, true);
        lua_setmetatable(L, -2);
        tl_pinned_push(L, tl_env_of(L)->type_tables);
        lua_pushvalue(L, -2);
        lua_pushlightuserdata(L, type);
        lua_rawset(L, -3);
        lua_pop(L, 1);
        type->table = tl_pin(L);
    }
    tl_pinned_push(L, type->table);
}
