#include "limits/time_limit.h"

#include "errors/raise.h"
#include "limits/interrupt.h"

static const char message_key = 0;

void tl_time_limit_check(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    uint32_t call = env->shared->timed_call;
    if (call % 2 == 0 || __atomic_load_n(&env->shared->overdue_call, __ATOMIC_ACQUIRE) != call) {
        return;
    }
    tl_interrupt_repeat(L);
    // The first position is the one to blame. Later ones are only handlers on the way out.
    if (!env->has_timed_out) {
        lua_pushfstring(L, "the time limit of %I ms was exceeded", (lua_Integer)env->time_limit);
        tl_message_locate(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &message_key);
        env->has_timed_out = true;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &message_key);
    lua_error(L);
}
