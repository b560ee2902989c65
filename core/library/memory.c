// Leak reports for scripts, and for the host the same and more through TL_DO_MEMORY.
#include <string.h>

#include "env/budget.h"
#include "env/chores.h"
#include "heap/cycles.h"
#include "heap/holders.h"
#include "heap/snapshot.h"
#include "library/library.h"

static const tl_Snapshot *check_snapshot(lua_State *L, int index) {
    return luaL_checkudata(L, index, TL_SNAPSHOT_TYPE);
}

static int take_snapshot(lua_State *L) {
    tl_census_take(L);
    return 1;
}

static int since(lua_State *L) {
    for (int i = 1; i <= 2; i++) {
        luaL_argcheck(L, !check_snapshot(L, i)->is_difference, i, "snapshot expected, got a difference");
    }
    tl_snapshot_push_difference(L, check_snapshot(L, 2), check_snapshot(L, 1));
    return 1;
}

static int to_text(lua_State *L) {
    tl_report_push_text(L, check_snapshot(L, 1));
    return 1;
}

static int to_page(lua_State *L) {
    tl_report_push_page(L, check_snapshot(L, 1));
    return 1;
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_integer(lua_State *L, const char *key, int64_t value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

static int list_groups(lua_State *L) {
    const tl_Snapshot *snapshot = check_snapshot(L, 1);
    lua_createtable(L, snapshot->row_count, 0);
    for (int32_t i = 0; i < snapshot->row_count; i++) {
        const tl_Row *row = &snapshot->rows[i];
        tl_Tally change = tl_tally_change(row->before, row->after);
        lua_createtable(L, 0, 5);
        set_text(L, "path", row->path);
        set_text(L, "what", row->what);
        set_text(L, "leak", tl_leak_name(row->leak));
        set_integer(L, "count", change.count);
        set_integer(L, "bytes", change.bytes);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int find_holder(lua_State *L) {
    luaL_checkany(L, 1);
    lua_settop(L, 1);
    tl_holders_push_path(L, 1);
    return 1;
}

static int push_description(tl_Arena *arena, void *context) {
    tl_Words words = {0};
    tl_engine_push_object(arena->L, *(tl_Object *)context);
    tl_words_add_value(arena, &words, -1);
    lua_pushlstring(arena->L, words.items, (size_t)words.count);
    return 1;
}

static int describe(lua_State *L) {
    tl_Object object = tl_engine_object_at(L, 1);
    return object.address ? tl_arena_run(L, push_description, &object) : 0;
}

static int list_used_types(lua_State *L) {
    const tl_Env *env = tl_env_of(L);
    lua_newtable(L);
    for (tl_TypeId id = 0; (id = tl_holders_next_type(env, id));) {
        lua_pushboolean(L, true);
        lua_rawseti(L, -2, id);
    }
    return 1;
}

static int collect_cycles(lua_State *L) {
    lua_pushinteger(L, tl_cycles_collect(L));
    return 1;
}

static int tick_within(lua_State *L) {
    tl_chores_tick(L);
    tl_budget_spend(L, luaL_checkinteger(L, 1));
    return 0;
}

int tl_memory_serve(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"tick", tick_within},      {"cycles", collect_cycles}, {"snapshot", take_snapshot},
        {"since", since},           {"groups", list_groups},    {"html", to_page},
        {"text", to_text},          {"holder", find_holder},    {"describe", describe},
        {"types", list_used_types},
    };
    const char *name = luaL_checkstring(L, 1);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (strcmp(name, functions[i].name) == 0) {
            lua_remove(L, 1);
            return functions[i].func(L);
        }
    }
    return luaL_argerror(L, 1, "no such function");
}

void tl_memory_register(lua_State *L) {
    static const luaL_Reg functions[] = {{"snapshot", take_snapshot}, {"holder", find_holder}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"since", since}, {"groups", list_groups}, {"html", to_page}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    luaL_newmetatable(L, TL_SNAPSHOT_TYPE);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, to_text);
    lua_setfield(L, -2, "__tostring");
    lua_pop(L, 1);
}
