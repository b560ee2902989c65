// Work that is noticed where it cannot be done, and done at the next call in either direction.
// That is why a forgotten Tick leaks nothing.
#ifndef TL_CHORES_H
#define TL_CHORES_H

#include "env/env.h"

// Only where no frame is half written or half read. It may run finalizers.            [-0, +0, e]
void tl_chores_run(lua_State *L);

TL_INLINE void tl_chores_run_if_due(lua_State *L, const tl_Env *env) {
    if (TL_UNLIKELY(env->shared->chores)) {
        tl_chores_run(L);
    }
}

// The same, and then a little of what is never urgent: letting go of destroyed objects, and
// shrinking tables after a peak.
void tl_chores_tick(lua_State *L);

// For a call from the host, once its frame has been read. The outermost call counts as a tick.
void tl_chores_run_on_entry(lua_State *L);

// A full collection, after which the host has let go of all that Lua no longer holds.
void tl_chores_collect(lua_State *L);

// The same, with all that ticks do little by little.
void tl_chores_collect_and_shrink(lua_State *L);

// How far the managed heap may grow before Lua collects on its account.
int64_t tl_chores_allowed_growth(const tl_Env *env);

#endif
