#include "async/wait.h"

#include "env/references.h"
#include "errors/raise.h"

// As TL_DO_THREAD_STATUS has it.
#define DEAD 3

// Runs as the environment closes, so that the to-be-closed variables of waiting coroutines do too.
static int close_waiting(lua_State *L) {
    tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    if (scheduler) {
        scheduler->is_closing = true;
        tl_pinned_push(L, scheduler->waiting.table);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            if (lua_status(lua_tothread(L, -2)) == LUA_YIELD) {
                lua_closethread(lua_tothread(L, -2), L);
            }
        }
    }
    return 0;
}

static void create_scheduler(lua_State *L, void *context) {
    tl_Env *env = context;
    tl_Scheduler *scheduler = tl_env_keep(L, sizeof *scheduler);
    tl_elastic_open(L, &scheduler->waiting, 0, "kv");
    for (int unit = 0; unit < TL_UNIT_COUNT; unit++) {
        tl_elastic_open(L, &scheduler->queues[unit], 0, NULL);
    }
    lua_newuserdatauv(L, 0, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, scheduler);
    lua_rawgetp(L, LUA_REGISTRYINDEX, scheduler);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, close_waiting);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    env->scheduler = scheduler;
}

tl_Scheduler *tl_scheduler(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    if (!env->scheduler) {
        tl_engine_run_quietly(L, create_scheduler, env);
    } else if (env->scheduler->is_closing) {
        tl_raise(L, "cannot wait: the environment is closing");
    }
    return env->scheduler;
}

tl_Wait *tl_wait_new(lua_State *L) {
    tl_Wait *wait = lua_newuserdatauv(L, sizeof *wait, 1);
    *wait = (tl_Wait){0};
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    return wait;
}

// ---- Suspending --------------------------------------------------------------------------------

void tl_wait_check_yieldable(lua_State *L, const char *name) {
    if (!lua_isyieldable(L)) {
        tl_raise(L,
                 lua_pushthread(L)
                     ? "'tidelock.%s' must run in a coroutine; use coroutine.wrap, or DoStringAsync"
                     : "'tidelock.%s' cannot suspend this coroutine across a call from C# or C",
                 name);
    }
    tl_scheduler(L);
}

// Notes the value on top as what the running coroutine waits for.                     [-1, +0, m]
static void set_waiting(lua_State *L) {
    tl_pinned_push(L, tl_env_of(L)->scheduler->waiting.table);
    lua_pushthread(L);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

// A script may resume the coroutine early, as its own scheduler would. It only yields again.
static int go_on_when_over(lua_State *L, int status, lua_KContext top) {
    (void)status;
    lua_settop(L, (int)top);
    const tl_Wait *wait = lua_touserdata(L, -2);
    if (!wait->is_over) {
        return lua_yieldk(L, 0, top, go_on_when_over);
    }
    lua_CFunction finish = lua_tocfunction(L, -1);
    lua_pop(L, 2);
    lua_pushnil(L);
    set_waiting(L);
    tl_elastic_note_removed(&tl_env_of(L)->scheduler->waiting);
    return finish(L);
}

int tl_wait_suspend(lua_State *L, lua_CFunction finish) {
    tl_elastic_note_added(&tl_env_of(L)->scheduler->waiting);
    lua_pushvalue(L, -1);
    set_waiting(L);
    lua_pushcfunction(L, finish);
    int top = lua_gettop(L);
    const tl_Wait *wait = lua_touserdata(L, -2);
    return wait->is_over ? go_on_when_over(L, LUA_OK, top) : tl_yield_then(L, 0, top, go_on_when_over);
}

// ---- Resuming ----------------------------------------------------------------------------------

void tl_coroutine_resume(lua_State *L, int count) {
    int first = lua_gettop(L) - count;
    lua_State *thread = lua_tothread(L, first);
    tl_push(L, tl_make_copy(tl_reference_value(tl_env_of(L), TL_DO_RESUME)));
    lua_pushvalue(L, first);
    lua_rotate(L, first + 1, 2);
    if (lua_pcall(L, count + 1, LUA_MULTRET, 0) != LUA_OK) {
        if (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD) {
            lua_closethread(thread, L);
            lua_settop(thread, 0);
        }
        lua_error(L);
    }
    lua_remove(L, first);
}

void tl_coroutine_push(lua_State *L, int function) {
    // core/lua/tidelock.debugger.lua says why a debugger must make it.
    if (lua_gethook(L)) {
        if (lua_getfield(L, LUA_REGISTRYINDEX, "tidelock.coroutine_maker") == LUA_TFUNCTION) {
            lua_pushvalue(L, function);
            lua_call(L, 1, 1);
            luaL_checktype(L, -1, LUA_TTHREAD);
            return;
        }
        lua_pop(L, 1);
    }
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, function);
    lua_xmove(L, thread, 1);
}

void tl_coroutine_start(lua_State *L, int count) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int function = lua_gettop(L) - count;
    tl_coroutine_push(L, function);
    lua_replace(L, function);
    tl_coroutine_resume(L, count);
}

// What the coroutine at `index` waits for, or NULL.
static tl_Wait *wait_of(lua_State *L, int index) {
    const tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    if (!scheduler || lua_status(lua_tothread(L, index)) != LUA_YIELD) {
        return NULL;
    }
    tl_pinned_push(L, scheduler->waiting.table);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    tl_Wait *wait = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return wait;
}

int tl_wait_wake(lua_State *L) {
    tl_Wait *wait = lua_touserdata(L, 1);
    wait->is_over = true;
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, 1);
    // The host may keep the wait for a while yet, and that must not keep the coroutine.
    lua_pushnil(L);
    lua_setiuservalue(L, 1, 1);
    if (lua_isthread(L, 2) && !wait->is_stepped && wait_of(L, 2) == wait) {
        tl_coroutine_resume(L, 0);
    }
    return 0;
}

int tl_wait_step(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_settop(L, 1);
    tl_push(L, tl_make_copy(tl_reference_value(tl_env_of(L), TL_DO_THREAD_STATUS)));
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    if (lua_tointeger(L, 2) == DEAD) {
        return 0;
    }
    lua_copy(L, 1, 2);
    tl_coroutine_resume(L, 0);
    if (lua_status(lua_tothread(L, 1)) != LUA_YIELD) {
        return 0;
    }
    lua_settop(L, 2);
    tl_Wait *wait = wait_of(L, 1);
    if (wait) {
        wait->is_stepped = true;
    }
    return 1;
}

void tl_async_open(lua_State *L) {
    lua_getglobal(L, "tidelock");
    lua_pushcfunction(L, tl_await);
    tl_make_yieldable(L, "await");
    lua_setfield(L, -2, "await");
    lua_pushcfunction(L, tl_wait_step);
    lua_setfield(L, -2, "step");
    tl_timers_register(L);
    lua_pop(L, 1);
}
