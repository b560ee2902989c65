#include "binding/namespaces.h"

#include "binding/statics.h"
#include "errors/hints.h"
#include "errors/raise.h"
#include "sandbox/sandbox.h"

// Where xLua keeps it, which some scripts read.
#define NAME_KEY ".fqn"

// A name is known for a namespace only once a type has been found in it, and a script may hold its table
// before that. So there is one table for each full name. Nothing tells of a `rawset`, so even an empty one is
// kept. Only after many of those are the ones that are still unchanged left to the collector.
#define TABLES_KEPT lua_upvalueindex(1)
#define RECENT_COUNT lua_upvalueindex(2) // Of the empty ones kept since then.
#define MOST_RECENT 1024

const char *tl_namespace_name(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) {
        return NULL;
    }
    tl_pinned_push(L, tl_env_of(L)->namespaces);
    bool is_namespace = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    if (!is_namespace) {
        return NULL;
    }
    index = lua_absindex(L, index);
    lua_pushliteral(L, NAME_KEY);
    const char *name = lua_rawget(L, index) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 1);
    return name;
}

static const char *check_name(lua_State *L) {
    const char *name = tl_namespace_name(L, 1);
    luaL_argexpected(L, name, 1, "namespace");
    return name;
}

static const char *push_member_name(lua_State *L) {
    const char *space = check_name(L);
    return lua_pushfstring(L, "%s%s%s", space, *space ? "." : "", luaL_checkstring(L, 2));
}

// Replaces the name on top by its namespace.
static void make_namespace(lua_State *L) {
    lua_createtable(L, 0, 1);
    lua_insert(L, -2);
    lua_setfield(L, -2, NAME_KEY);
    tl_pinned_push(L, tl_env_of(L)->namespaces);
    lua_setmetatable(L, -2);
}

tl_TypeId tl_namespace_find_type(lua_State *L, const char *name) {
    return tl_is_sandboxed(L) ? tl_sandbox_find_type(L, name)
                              : (tl_TypeId)TL_ASK(L, TL_ASK_TYPE_NAMED, TL_POINTER(name)).integer;
}

// The namespace is on top.
static bool is_unchanged(lua_State *L) {
    int top = lua_gettop(L);
    int count = 0;
    for (lua_pushnil(L); count < 2 && lua_next(L, top); lua_pop(L, 1)) {
        count++;
    }
    lua_settop(L, top);
    return count == 1 && tl_namespace_name(L, top);
}

static void set_kept(lua_State *L, int index, bool is_kept) {
    lua_pushvalue(L, index);
    is_kept ? lua_pushboolean(L, true) : lua_pushnil(L);
    lua_rawset(L, TABLES_KEPT);
}

// Keeps the namespace on top, for now.
static void keep_recent(lua_State *L) {
    lua_pushvalue(L, -1);
    bool is_kept = lua_rawget(L, TABLES_KEPT) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_kept) {
        return;
    }
    lua_Integer count = (lua_tointeger(L, RECENT_COUNT) + 1) % MOST_RECENT;
    lua_pushinteger(L, count);
    lua_replace(L, RECENT_COUNT);
    if (count == 0) {
        tl_pinned_push(L, tl_env_of(L)->namespace_by_name.table);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            set_kept(L, -1, !is_unchanged(L));
        }
        lua_pop(L, 1);
    }
    set_kept(L, -1, true);
}

// Pushes the namespace for the full name on top.
static void push_namespace(lua_State *L) {
    tl_Elastic *by_name = &tl_env_of(L)->namespace_by_name;
    int name = lua_gettop(L);
    tl_pinned_push(L, by_name->table);
    lua_pushvalue(L, name);
    bool is_new = lua_rawget(L, -2) == LUA_TNIL;
    lua_remove(L, -2);
    if (is_new) {
        lua_copy(L, name, -1);
        make_namespace(L);
        tl_elastic_note_added(by_name);
        tl_pinned_push(L, by_name->table);
        lua_pushvalue(L, name);
        lua_pushvalue(L, name + 1);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
    keep_recent(L);
}

// Stores the value on top in the namespace at 1, under the key at 2.
static void keep_member(lua_State *L) {
    set_kept(L, 1, true);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_rawset(L, 1);
}

static int index_namespace(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        return 0;
    }
    lua_settop(L, 2);
    tl_TypeId found = tl_namespace_find_type(L, push_member_name(L));
    if (found > 0) {
        tl_static_push_table(L, tl_type_get(L, found));
    } else {
        push_namespace(L);
    }
    // A missing type is not kept: its assembly may be loaded later.
    if (found != 0) {
        keep_member(L);
    }
    return 1;
}

// Finds the first part of a full name that its namespace lacks, and pushes what was probably meant.
static const char *push_advice(lua_State *L, const char *name) {
    if (tl_is_sandboxed(L)) {
        return " among those that the sandbox allows";
    }
    for (const char *part = name; *part; part += strspn(part, ".")) {
        size_t length = strcspn(part, ".");
        tl_Nearest nearest = {.wanted = lua_pushlstring(L, part, length)};
        const char *space = lua_pushlstring(L, name, part == name ? 0 : (size_t)(part - name - 1));
        tl_host_ask_value(L, TL_ASK_NAMESPACE, TL_POINTER(space), TL_INTEGER(0));
        bool exists = false;
        for (const char *line = lua_tostring(L, -1); line && *line; line += strspn(line, "\n")) {
            size_t stem = strcspn(line, "`\n");
            exists |= stem == length && strncmp(line, part, length) == 0;
            tl_nearest_consider(&nearest, line, stem);
            line += strcspn(line, "\n");
        }
        if (!exists) {
            return tl_nearest_push_or_stripped(L, &nearest);
        }
        lua_pop(L, 3);
        part += length;
    }
    return "";
}

const char *tl_namespace_push_description(lua_State *L, int index) {
    const char *name = tl_namespace_name(L, index);
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushfstring(L, "CS.%s, which is not a type%s", name, push_advice(L, name));
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return lua_tostring(L, -1);
}

TL_NORETURN static void raise_missing(lua_State *L, const char *name) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    tl_raise(L, "no such type: CS.%s%s", name, push_advice(L, name));
}

// A script may put its own table in a type's place.
static int assign_in_namespace(lua_State *L) {
    lua_settop(L, 3);
    if (tl_namespace_find_type(L, push_member_name(L)) == 0) {
        raise_missing(L, lua_tostring(L, -1));
    }
    lua_pop(L, 1);
    keep_member(L);
    return 0;
}

static int call_namespace(lua_State *L) {
    const char *name = check_name(L);
    if (tl_static_push_generic(L, name, 2)) {
        return 1;
    }
    for (int i = 2; i <= lua_gettop(L) && tl_namespace_find_type(L, name) != 0; i++) {
        tl_type_check(L, i);
    }
    raise_missing(L, name);
}

void tl_namespaces_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"__index", index_namespace},
                                         {"__newindex", assign_in_namespace},
                                         {"__call", call_namespace},
                                         {NULL, NULL}};
    luaL_newlibtable(L, functions);
    tl_elastic_open(L, &tl_env_of(L)->namespace_by_name, 0, "v");
    lua_newtable(L);
    lua_pushinteger(L, 0);
    luaL_setfuncs(L, functions, 2);
    tl_env_of(L)->namespaces = tl_pin(L);
    lua_pushliteral(L, "");
    make_namespace(L);
}
