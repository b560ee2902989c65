// The time limit of a call from the host. The core numbers its calls and has no clock: the host
// watches the number, and interrupts a call that it has seen for too long.
#ifndef TL_TIME_LIMIT_H
#define TL_TIME_LIMIT_H

#include "env/env.h"

// Starts timing, unless this is inside a call that is timed already. Says whether it did.
static inline bool tl_time_limit_begin(tl_Env *env) {
    tl_Shared *shared = env->shared;
    uint32_t call = shared->timed_call;
    if (call % 2 != 0) {
        return false;
    }
    env->has_timed_out = false;
    __atomic_store_n(&shared->overdue_call, 0, __ATOMIC_RELAXED);
    __atomic_store_n(&shared->timed_call, call + 1, __ATOMIC_RELEASE);
    return true;
}

static inline void tl_time_limit_end(tl_Env *env) {
    __atomic_store_n(&env->shared->timed_call, env->shared->timed_call + 1, __ATOMIC_RELEASE);
}

// Raises if the running call is overdue, and then again at every poll until that call has ended.
// So a script that catches the error gets no further.                                 [-0, +0, e]
void tl_time_limit_check(lua_State *L);

#endif
