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

// A full collection, after which the host has let go of all that Lua no longer holds.
void tl_chores_collect(lua_State *L);

#endif
