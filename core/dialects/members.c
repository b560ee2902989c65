// The members that dialects add or change. All of this runs once for each, when it is bound.
#include "binding/access.h"
#include "binding/statics.h"
#include "calls/invoke.h"
#include "dialects/dialect.h"

static const char *category_of(const tl_Type *type, bool is_static) {
    if (type->kind == TL_ENUM) {
        return is_static ? "enum type" : "enum";
    }
    if (is_static) {
        return type->kind == TL_STRUCT || type->kind == TL_BOXED ? "struct type" : "type";
    }
    if (type->info->element && type->name[strlen(type->name) - 1] == ']') {
        return "array";
    }
    return type->flags & TL_TYPE_DELEGATE ? "delegate" : "object";
}

// An alias gives the very function of a special member, so it is as quick as any method.
static void push_special(lua_State *L, tl_Type *type, int alias) {
    static const char *const names[] = {".ctor", ".get", ".set", NULL};
    static const tl_Special specials[] = {TL_SPECIAL_NEW, TL_SPECIAL_GET, TL_SPECIAL_SET};
    const tl_Group *group = tl_member_special(L, type, specials[luaL_checkoption(L, alias, NULL, names)]);
    if (group) {
        tl_group_push(L, group);
    } else {
        lua_pushnil(L);
    }
}

// Each of these leaves its answer on top, and anything under it.

static int push_extra(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    if (tl_dialect_push(L, "extras") != LUA_TTABLE ||
        lua_getfield(L, -1, category_of(type, is_static)) != LUA_TTABLE) {
        lua_pushnil(L);
    } else if (lua_getfield(L, -1, name) == LUA_TSTRING) {
        push_special(L, type, lua_gettop(L));
    } else if (is_static && lua_isfunction(L, -1)) {
        tl_static_push_table(L, type);
        lua_call(L, 1, 1);
    }
    return lua_type(L, -1);
}

static void push_from_other_side(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    tl_member_push_names(L, type, !is_static);
    if (lua_getfield(L, -1, name) == LUA_TBOOLEAN) {
        tl_member_push_with(L, type, name, TL_FIND_MARKED | (is_static ? 0 : TL_FIND_STATIC));
    }
    if (!tl_group_of(L, -1)) {
        lua_pushnil(L);
    }
}

// What the member's attributes ask for: a function in place of a method, or one that converts the
// value of a property. Nil for nothing.
static int push_marshaller(lua_State *L, int member, tl_Type *type, bool is_static, const char *name) {
    if (tl_dialect_push(L, "marshal") != LUA_TNIL) {
        tl_host_ask_value(L, TL_ASK_TYPE_OBJECT, TL_INTEGER(type->id), TL_INTEGER(0));
        lua_pushstring(L, name);
        lua_pushboolean(L, is_static);
        lua_pushvalue(L, member);
        lua_call(L, 4, 1);
    }
    return lua_type(L, -1);
}

// Takes the getter off every quick path, so that it ends in tl_dialect_finish_call.
static void convert_reads(lua_State *L, tl_Property *property) {
    tl_Method *getter = (tl_Method *)property->getter;
    if (getter) {
        lua_rawsetp(L, LUA_REGISTRYINDEX, getter);
        getter->is_quick = false;
        getter->even_count = -1;
        property->read.kind = TL_PLACE_NONE;
    }
}

void tl_dialect_adapt_member(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    int member = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_isnil(L, member)) {
        if (push_extra(L, type, is_static, name) == LUA_TNIL && tl_dialect_has(L, TL_SWITCH_SHARED_METHODS)) {
            push_from_other_side(L, type, is_static, name);
        }
        lua_replace(L, member);
    } else if (lua_islightuserdata(L, member)) {
        if (push_marshaller(L, member, type, is_static, name) != LUA_TNIL) {
            convert_reads(L, lua_touserdata(L, member));
        }
    } else if (tl_group_of(L, member)) {
        if (push_marshaller(L, member, type, is_static, name) != LUA_TNIL) {
            lua_replace(L, member);
        }
    } else if (lua_isfunction(L, member) && tl_dialect_has(L, TL_SWITCH_EVENT_VALUES)) {
        tl_dialect_push_event(L, member, type, name);
        lua_replace(L, member);
    }
    lua_settop(L, member);
}
