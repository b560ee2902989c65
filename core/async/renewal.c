// Timers across a reload. A module's top level runs again, and so starts its timers again. Each of those
// gives way to the one that is running already, which scripts hold and which has the new code by then.
#include <string.h>

#include "async/wait.h"
#include "library/weak.h"
#include "reload/reload.h"

// From each timer that was queued before the reload, or that the new source has started, to its function.
// The reload pairs the functions in it as it does those in any list of callbacks.
#define LIST "tidelock.timers"
#define ORIGINS "tidelock.timer_origins" // From each timer that has a rank to its module.

void tl_timer_note_origin(lua_State *L) {
    int top = lua_gettop(L);
    if (tl_origin_push(L)) {
        tl_registry_push_weak(L, ORIGINS);
        lua_pushvalue(L, top);
        lua_pushvalue(L, top + 1);
        lua_rawset(L, -3);
        tl_Wait *timer = lua_touserdata(L, top);
        timer->rank = timer->serial;
    }
    lua_settop(L, top);
}

int64_t tl_timer_rank(lua_State *L, int index, const char *module) {
    const tl_Wait *timer = luaL_testudata(L, index, TL_TIMER);
    if (!timer || !timer->rank) {
        return 0;
    }
    tl_registry_push_weak(L, ORIGINS);
    lua_pushvalue(L, index);
    bool is_own = lua_rawget(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -1), module) == 0;
    lua_pop(L, 2);
    return is_own ? timer->rank : 0;
}

int64_t tl_timers_serial(lua_State *L) {
    const tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    return scheduler ? scheduler->serial : 0;
}

void tl_timers_push_list(lua_State *L) {
    const tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LIST);
    int list = lua_gettop(L);
    for (int unit = 0; scheduler && unit < TL_UNIT_COUNT; unit++, lua_settop(L, list)) {
        tl_pinned_push(L, scheduler->queues[unit].table);
        for (int32_t i = 1; i <= scheduler->queue_sizes[unit]; i++, lua_settop(L, list + 1)) {
            lua_rawgeti(L, list + 1, i);
            if (lua_getiuservalue(L, -1, 1) == LUA_TFUNCTION) {
                lua_rawset(L, list);
            }
        }
    }
}

// Pushes an old timer of the list that does what the one on top does, or nothing.     [-0, +(0|1), -]
static tl_Wait *push_earlier(lua_State *L, int list, int64_t serial, bool is_same_interval) {
    const tl_Wait *fresh = lua_touserdata(L, -1);
    lua_getiuservalue(L, -1, 1);
    int function = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, list); lua_settop(L, function + 1)) {
        tl_Wait *old = lua_touserdata(L, function + 1);
        lua_getiuservalue(L, function + 1, 1);
        if (old->serial <= serial && old->unit == fresh->unit && old->repeats == fresh->repeats &&
            (!is_same_interval || old->interval == fresh->interval) && lua_rawequal(L, -1, function)) {
            lua_settop(L, function + 1);
            lua_remove(L, function);
            return old;
        }
    }
    lua_pop(L, 1);
    return NULL;
}

// The new timer is on top.
static void give_way(lua_State *L, int list, int64_t serial, bool is_same_interval) {
    tl_Wait *fresh = lua_touserdata(L, -1);
    tl_Wait *old = push_earlier(L, list, serial, is_same_interval);
    if (!old) {
        return;
    }
    if (!old->position || !is_same_interval) {
        tl_timer_stop(L, old);
        old->interval = fresh->interval;
        old->due = fresh->due;
        old->frame = fresh->frame;
        tl_timer_resume(L);
    }
    old->rank = old->rank && fresh->rank ? fresh->rank : old->rank;
    tl_timer_stop(L, fresh);
    lua_pushnil(L);
    lua_rawset(L, list);
}

void tl_timers_end_reload(lua_State *L, int64_t serial, bool has_succeeded) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    tl_timers_push_list(L);
    int list = lua_gettop(L);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, LIST);
    for (int pass = 0; pass < 2; pass++) {
        for (lua_pushnil(L); lua_next(L, list); lua_settop(L, list + 1)) {
            lua_copy(L, -2, -1);
            tl_Wait *timer = lua_touserdata(L, -1);
            bool is_fresh = timer->serial > serial;
            if (!has_succeeded && is_fresh) {
                tl_timer_stop(L, timer);
            } else if (!has_succeeded && !timer->position) {
                tl_timer_resume(L);
            } else if (is_fresh && timer->position) {
                give_way(L, list, serial, pass == 0);
            }
        }
    }
    lua_pop(L, 1);
}
