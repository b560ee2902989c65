// The functions behind tl_Builtin. Only the host calls them.
#include <string.h>

#include "async/async.h"
#include "check/check.h"
#include "convert/fit.h"
#include "convert/quick.h"
#include "convert/site.h"
#include "env/chores.h"
#include "errors/raise.h"
#include "errors/trace.h"
#include "library/library.h"
#include "profiler/profiler.h"
#include "reload/reload.h"

static int load_source(lua_State *L) {
    size_t length = 0;
    const char *source = luaL_checklstring(L, 1, &length);
    lua_settop(L, 3);
    if (tl_loading_compile(L, source, length, luaL_optstring(L, 2, "chunk"), NULL) != LUA_OK) {
        return lua_error(L);
    }
    if (!lua_isnil(L, 3)) {
        lua_pushvalue(L, 3);
        if (!lua_setupvalue(L, -2, 1)) {
            lua_pop(L, 1);
        }
    }
    return 1;
}

static int run_source(lua_State *L) {
    load_source(L);
    lua_replace(L, 1);
    lua_settop(L, 1);
    lua_call(L, 0, LUA_MULTRET);
    return lua_gettop(L);
}

static int identity(lua_State *L) {
    lua_settop(L, 1);
    return 1;
}

static int to_string(lua_State *L) {
    luaL_tolstring(L, 1, NULL);
    return 1;
}

static int address(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)(uintptr_t)lua_topointer(L, 1));
    return 1;
}

static int new_table(lua_State *L) {
    lua_newtable(L);
    return 1;
}

static int length(lua_State *L) {
    lua_pushinteger(L, luaL_len(L, 1));
    return 1;
}

static int contains(lua_State *L) {
    lua_pushboolean(L, lua_gettable(L, 1) != LUA_TNIL);
    return 1;
}

// A key is of a type only if it needs no coercion: 1 is not among the string keys.
static bool is_key_of(lua_State *L, int key, tl_Type *type) {
    if (tl_natural_type(tl_in(L, key)) == type->id ||
        (type->kind == TL_INT && lua_isinteger(L, key) && tl_integer_fits(lua_tointeger(L, key), TL_INT))) {
        return true;
    }
    tl_Fit fit = tl_fit(L, key, type);
    return fit.route && fit.rank < TL_GRADE_COERCION;
}

static int entries(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    tl_Type *type = tl_type_get(L, (tl_TypeId)luaL_checkinteger(L, 2));
    lua_settop(L, 2);
    int size = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        size++;
    }
    lua_createtable(L, size, 0);
    lua_createtable(L, size, 0);
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_settop(L, 5)) {
        if (is_key_of(L, 5, type)) {
            lua_rawseti(L, 4, ++count);
            lua_pushvalue(L, 5);
            lua_rawseti(L, 3, count);
        }
    }
    return 2;
}

// Pushes the table that holds the last part of the path, or nil, and then that part.
static void walk_path(lua_State *L) {
    const char *path = luaL_checkstring(L, 2);
    lua_pushvalue(L, 1);
    for (const char *dot = NULL; (dot = strchr(path, '.')); path = dot + 1) {
        if (!lua_isnil(L, -1)) {
            lua_pushlstring(L, path, (size_t)(dot - path));
            // A number or `false` on the way is as good as no table.
            if (lua_gettable(L, -2) != LUA_TTABLE && !lua_isuserdata(L, -1)) {
                lua_pushnil(L);
                lua_replace(L, -2);
            }
            lua_remove(L, -2);
        }
    }
    lua_pushstring(L, path);
}

static int get_path(lua_State *L) {
    walk_path(L);
    if (lua_isnil(L, -2)) {
        lua_pop(L, 1);
    } else {
        lua_gettable(L, -2);
    }
    // The result is converted later, where the path is no longer known.
    tl_Type *type = tl_type_get(L, (tl_TypeId)luaL_checkinteger(L, 3));
    tl_Slot slots[TL_VALUE_SLOTS];
    if (tl_kind_is_primitive(type->kind) &&
        tl_convert_quick(L, tl_env_of(L), tl_in(L, -1), type, type->kind, slots)) {
        return 1;
    }
    tl_Fit fit = tl_fit(L, lua_gettop(L), type);
    if (!fit.route) {
        tl_site_refuse(L, &(tl_Site){.kind = TL_SITE_ENTRY, .key = 2}, lua_gettop(L), type, fit.reason);
    }
    return 1;
}

static int set_path(lua_State *L) {
    walk_path(L);
    if (lua_isnil(L, -2)) {
        tl_raise(L, "cannot set '%s': a table on the way is missing", lua_tostring(L, 2));
    }
    lua_pushvalue(L, 3);
    lua_settable(L, -3);
    return 0;
}

static int set_metatable(lua_State *L) {
    lua_settop(L, 2);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "table");
    lua_setmetatable(L, 1);
    return 0;
}

static int set_env(lua_State *L) {
    lua_settop(L, 2);
    tl_standard_set_env(L, 1);
    return 0;
}

// ---- Coroutines --------------------------------------------------------------------------------

enum { SUSPENDED, RUNNING, NORMAL, DEAD };

static int new_thread(lua_State *L) {
    tl_coroutine_push(L, 1);
    return 1;
}

static lua_State *check_thread(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return lua_tothread(L, 1);
}

static int status_of(lua_State *L, lua_State *thread) {
    lua_Debug frame;
    if (thread == L) {
        return RUNNING;
    }
    if (lua_status(thread) != LUA_OK) {
        return lua_status(thread) == LUA_YIELD ? SUSPENDED : DEAD;
    }
    return lua_getstack(thread, 0, &frame) ? NORMAL : lua_gettop(thread) > 0 ? SUSPENDED : DEAD;
}

static int thread_status(lua_State *L) {
    lua_pushinteger(L, status_of(L, check_thread(L)));
    return 1;
}

static int resume(lua_State *L) {
    lua_State *thread = check_thread(L);
    int count = lua_gettop(L) - 1;
    int status = status_of(L, thread);
    if (status != SUSPENDED) {
        tl_raise(L, "cannot resume %s coroutine", status == DEAD ? "dead" : "non-suspended");
    }
    if (!lua_checkstack(thread, count)) {
        tl_raise(L, "too many arguments to resume");
    }
    lua_xmove(L, thread, count);
    status = lua_resume(thread, L, count, &count);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, L, 1);
        if (lua_type(L, -1) == LUA_TSTRING) {
            tl_trace_append(L, thread, tl_engine_depth(thread));
        }
        return lua_error(L);
    }
    if (!lua_checkstack(L, count)) {
        lua_pop(thread, count);
        tl_raise(L, "too many results to resume");
    }
    lua_xmove(thread, L, count);
    return count;
}

// ---- Modules and the collector -----------------------------------------------------------------

static int call_opener(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_call(L, 0, 1);
    return 1;
}

// Registers the function on top under the first argument.
static int preload_function(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_insert(L, -2);
    lua_setfield(L, -2, luaL_checkstring(L, 1));
    return 0;
}

static int preload(lua_State *L) {
    lua_settop(L, 2);
    lua_pushcclosure(L, call_opener, 1);
    return preload_function(L);
}

static int preload_native(lua_State *L) {
    uintptr_t opener = (uintptr_t)luaL_checkinteger(L, 2);
    luaL_argcheck(L, opener, 2, "the address is null");
    lua_pushcfunction(L, (lua_CFunction)opener); // NOLINT(performance-no-int-to-ptr)
    return preload_function(L);
}

static lua_Integer exchange_setting(lua_State *L, int setting, int value) {
    int old = lua_gc(L, setting, value);
    if (value < 0) {
        lua_gc(L, setting, old);
    }
    return old;
}

static int control_collector(lua_State *L) {
    int argument = (int)lua_tointeger(L, 2);
    lua_Integer result = 0;
    switch (lua_tointeger(L, 1)) {
    case TL_GC_COLLECT:
        tl_chores_collect_and_shrink(L);
        break;
    case TL_GC_STOP:
        lua_gc(L, LUA_GCSTOP);
        break;
    case TL_GC_RESTART:
        lua_gc(L, LUA_GCRESTART);
        break;
    case TL_GC_STEP:
        result = lua_gc(L, LUA_GCSTEP, argument) == 1;
        break;
    case TL_GC_PAUSE:
        result = exchange_setting(L, LUA_GCSETPAUSE, argument);
        break;
    case TL_GC_STEP_MUL:
        result = exchange_setting(L, LUA_GCSETSTEPMUL, argument);
        break;
    default:
        result = (lua_Integer)tl_env_of(L)->allocator.used;
    }
    lua_pushinteger(L, result);
    return 1;
}

static int tick(lua_State *L) {
    tl_chores_tick(L);
    return 0;
}

void tl_builtins_open(lua_State *L) {
    static const lua_CFunction functions[TL_BUILTIN_END] = {
        [TL_DO_LOAD] = load_source,
        [TL_DO_RUN] = run_source,
        [TL_DO_IDENTITY] = identity,
        [TL_DO_TO_STRING] = to_string,
        [TL_DO_ADDRESS] = address,
        [TL_DO_NEW_TABLE] = new_table,
        [TL_DO_LENGTH] = length,
        [TL_DO_CONTAINS] = contains,
        [TL_DO_ENTRIES] = entries,
        [TL_DO_GET_PATH] = get_path,
        [TL_DO_SET_PATH] = set_path,
        [TL_DO_SET_METATABLE] = set_metatable,
        [TL_DO_SET_ENV] = set_env,
        [TL_DO_NEW_THREAD] = new_thread,
        [TL_DO_RESUME] = resume,
        [TL_DO_THREAD_STATUS] = thread_status,
        [TL_DO_PRELOAD] = preload,
        [TL_DO_PRELOAD_NATIVE] = preload_native,
        [TL_DO_RELOAD] = tl_reload_serve,
        [TL_DO_NAMES] = tl_check_names,
        [TL_DO_SPELLING] = tl_check_spelling,
        [TL_DO_GC] = control_collector,
        [TL_DO_MEMORY] = tl_memory_serve,
        [TL_DO_PROFILE] = tl_profiler_serve,
        [TL_DO_TICK] = tick,
        [TL_DO_WAKE] = tl_wait_wake,
        [TL_DO_STEP] = tl_wait_step,
        [TL_DO_RUN_TIMER] = tl_timer_run_next,
        [TL_DO_HAS_TIMERS] = tl_timer_any_queued,
        [TL_DO_RUN_JOB] = tl_job_run_for_all,
    };
    tl_pinned_push(L, tl_env_of(L)->references.values);
    lua_pushglobaltable(L);
    lua_rawseti(L, -2, TL_GLOBALS);
    for (int builtin = TL_GLOBALS + 1; builtin < TL_BUILTIN_END; builtin++) {
        lua_pushcfunction(L, functions[builtin]);
        lua_rawseti(L, -2, builtin);
    }
    lua_pop(L, 1);
}
