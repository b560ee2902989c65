// The API does not show the collector's phase, so this follows the cycles that it drives itself.
#include "engine/collector.h"

#include <string.h>

#include "env/env.h"

// A finalizer is near the top of the stack of whoever asks.
#define MOST_LEVELS_SEARCHED 200

static bool is_in_finalizer(lua_State *L) {
    int answer = lua_gc(L, LUA_GCISRUNNING);
    // Before Lua 5.4 a collector that runs a finalizer only says that it is stopped.
    lua_Debug call;
    for (int level = 0; answer == 0 && level < MOST_LEVELS_SEARCHED && lua_getstack(L, level, &call);
         level++) {
        lua_getinfo(L, "n", &call);
        answer = call.name && strcmp(call.name, "__gc") == 0 ? -1 : 0;
    }
    return answer < 0;
}

static int64_t heap_size(lua_State *L) {
    return (int64_t)tl_env_of(L)->allocator.used;
}

tl_Collector tl_engine_collector(lua_State *L) {
    if (is_in_finalizer(L)) {
        return (tl_Collector){.phase = TL_COLLECTOR_BUSY};
    }
    tl_State *state = tl_state_of(L);
    int64_t size = heap_size(L);
    state->size_after_cycle = size < state->size_after_cycle ? size : state->size_after_cycle;
    // As with the default pause, by which the heap doubles between cycles.
    int64_t growth = size - state->size_after_cycle;
    return (tl_Collector){state->is_in_cycle ? TL_COLLECTOR_WORKING : TL_COLLECTOR_RESTING, growth,
                          state->size_after_cycle - growth};
}

void tl_engine_collect_some(lua_State *L) {
    tl_State *state = tl_state_of(L);
    bool was_running = lua_gc(L, LUA_GCISRUNNING);
    state->is_in_cycle = !lua_gc(L, LUA_GCSTEP, 0);
    if (!state->is_in_cycle) {
        state->size_after_cycle = heap_size(L);
    }
    // A step restarts LuaJIT's collector.
    if (!was_running) {
        lua_gc(L, LUA_GCSTOP);
    }
}

void tl_engine_fit_strings(lua_State *L) {
    (void)L;
}

// The API cannot collect without running finalizers, so there is no second try.
void *tl_engine_resize(lua_State *L, void *block, size_t old_size, size_t new_size) {
    return tl_allocator_resize(tl_env_of(L), block, old_size, new_size);
}
