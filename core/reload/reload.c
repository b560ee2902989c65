#include "reload/reload.h"

#include <lualib.h>

#include "async/async.h"
#include "errors/raise.h"
#include "hotfix/hotfix.h"
#include "reload/work.h"

// Where `package` is kept, which a sandbox hides.
#define PACKAGE_KEY "tidelock.package"

// The stack of `reload`.
enum { NAME = 1, LOADED, PATHS, OLD_PATH, CHUNK, CHUNK_ARGUMENT };

// The walk starts its task with an empty stack, so the chunk and its argument wait in the registry.
typedef struct Request {
    tl_Work work;
    int chunk;
    int argument;
    bool is_for_host;
} Request;

void tl_reload_push_paths(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "tidelock.paths");
}

// As `require` does, pushes the module's function and the argument that goes with it.
static void push_loader(lua_State *L, const char *name) {
    int top = lua_gettop(L);
    if (lua_getfield(L, LUA_REGISTRYINDEX, PACKAGE_KEY) == LUA_TTABLE &&
        lua_getfield(L, -1, "searchers") == LUA_TTABLE) {
        for (lua_Integer i = 1; lua_rawgeti(L, top + 2, i) != LUA_TNIL; i++, lua_pop(L, 2)) {
            lua_pushvalue(L, NAME);
            lua_call(L, 1, 2);
            if (lua_iscfunction(L, -2)) {
                tl_raise(L, "cannot reload '%s': it is not written in Lua", name);
            }
            if (lua_isfunction(L, -2)) {
                lua_remove(L, top + 1);
                lua_remove(L, top + 1);
                return;
            }
        }
    }
    tl_raise(L, "cannot reload '%s': its source is not found", name);
}

static int run_and_apply(tl_Heap *heap, void *context) {
    Request *request = context;
    tl_Work *work = &request->work;
    lua_State *L = heap->L;
    work->heap = heap;
    work->old = tl_arena_new(heap->arena, (size_t)heap->nodes.count, sizeof *work->old);
    luaL_checkstack(L, TL_WORK_END + 2 * LUA_MINSTACK, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, request->chunk);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    while (lua_gettop(L) < TL_WORK_END - 1) {
        lua_newtable(L);
    }

    tl_hotfix_push_state(L);
    lua_pushvalue(L, TL_WORK_CHUNK);
    lua_pushstring(L, work->module);
    lua_rawgeti(L, LUA_REGISTRYINDEX, request->argument);
    if (tl_journal_run(work, 2) != LUA_OK) {
        tl_hotfix_restore_state(L, TL_WORK_END);
        return lua_error(L);
    }
    if (!lua_isnil(L, -1)) {
        lua_setfield(L, TL_WORK_LOADED, work->module);
    }
    tl_timers_push_list(L);
    lua_settop(L, TL_WORK_END - 1);

    // The chunk is older than the walk, but is new code.
    work->old[tl_heap_node_at(heap, TL_WORK_CHUNK)].marks |= TL_MARK_REPORTED;
    tl_work_survey(work);
    tl_upvalues_survey(work);
    tl_match(work);
    tl_closures_pair(work);
    tl_merge(work);
    tl_upvalues_join(work);
    tl_inner_renew(work);
    tl_replace(work);
    request->is_for_host ? tl_report_push_packed(work) : tl_report_push(work);
    return 1;
}

static int walk(lua_State *L) {
    tl_timers_push_list(L);
    lua_pop(L, 1);
    return tl_heap_walk(L, false, run_and_apply, lua_touserdata(L, 1));
}

static int reload(lua_State *L, bool is_for_host) {
    const char *name = luaL_checkstring(L, NAME);
    lua_settop(L, NAME);
    tl_reload_is_running(L);
    if (lua_toboolean(L, -1)) {
        tl_raise(L, "cannot reload '%s' during another reload", name);
    }
    lua_settop(L, NAME);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(L, LOADED, name) == LUA_TNIL) {
        tl_raise(L, "cannot reload '%s': it has not been required", name);
    }
    lua_pop(L, 1);

    // A patch set may give the module another path than the one its old functions have.
    tl_reload_push_paths(L);
    lua_getfield(L, PATHS, name);
    push_loader(L, name);
    lua_Debug code;
    lua_pushvalue(L, CHUNK);
    lua_getinfo(L, ">S", &code);
    tl_Allocator *allocator = &tl_env_of(L)->allocator;
    Request request = {
        .work = {.L = L, .module = name, .new_source = code.source, .memory_limit = allocator->limit},
        .is_for_host = is_for_host};
    request.work.old_source =
        lua_isstring(L, OLD_PATH) ? lua_pushfstring(L, "@%s", lua_tostring(L, OLD_PATH)) : code.source;
    lua_pushvalue(L, CHUNK);
    request.chunk = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, CHUNK_ARGUMENT);
    request.argument = luaL_ref(L, LUA_REGISTRYINDEX);

    // The memory limit holds for the new source alone: neither undoing nor applying it may stop halfway.
    allocator->limit = SIZE_MAX;
    int64_t timer_serial = tl_timers_serial(L);
    lua_pushcfunction(L, walk);
    lua_pushlightuserdata(L, &request);
    int status = lua_pcall(L, 1, 1, 0);
    luaL_unref(L, LUA_REGISTRYINDEX, request.chunk);
    luaL_unref(L, LUA_REGISTRYINDEX, request.argument);
    tl_timers_end_reload(L, timer_serial, status == LUA_OK);
    if (status != LUA_OK) {
        lua_pushvalue(L, OLD_PATH);
        lua_setfield(L, PATHS, name);
    }
    allocator->limit = request.work.memory_limit;
    return status == LUA_OK ? 1 : lua_error(L);
}

static int reload_for_script(lua_State *L) {
    return reload(L, false);
}

void tl_reload_register(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"reload", reload_for_script}, {"reloading", tl_reload_is_running}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_getglobal(L, LUA_LOADLIBNAME);
    lua_setfield(L, LUA_REGISTRYINDEX, PACKAGE_KEY);
    tl_origin_open(L);
}

int tl_reload_serve(lua_State *L) {
    if (lua_gettop(L) > 0) {
        return reload(L, true);
    }
    tl_reload_push_paths(L);
    return 1;
}
