#include "env/chores.h"

#include "env/host.h"
#include "env/references.h"
#include "values/proxy.h"

#define MEGABYTE ((int64_t)1 << 20)
#define LEAST_GROWTH (32 * MEGABYTE)
#define LEAST_INTERVAL 8
#define MOST_INTERVAL 256

// A proxy is 40 bytes to Lua's collector, whatever it holds. So watch the managed heap while
// proxies are being made, and collect once it has grown by more than the collection costs.
static bool is_host_heap_pressing(lua_State *L, tl_Env *env) {
    int64_t size = TL_ASK(L, TL_ASK_HEAP_SIZE, {0}).integer;
    int64_t growth = env->sample_interval && size > env->last_heap_size ? size - env->last_heap_size : 0;
    env->last_heap_size = size;
    env->heap_growth += growth;

    bool is_fast = growth > MEGABYTE || !env->sample_interval;
    int32_t longer = env->sample_interval < MOST_INTERVAL ? 2 * env->sample_interval : MOST_INTERVAL;
    env->proxies_until_sample = env->sample_interval = is_fast ? LEAST_INTERVAL : longer;
    return env->heap_growth > LEAST_GROWTH + 4 * (int64_t)env->allocator.used;
}

static void release_all(lua_State *L, tl_Env *env) {
    // Sequentially consistent, so that a drop on another thread is either seen or flags again.
    __atomic_store_n(&env->shared->chores, 0, __ATOMIC_SEQ_CST);
    tl_references_drain(L);
    tl_proxy_release_dead(L, env);
    tl_allocator_trim(&env->allocator);
}

void tl_chores_collect(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    release_all(L, env);
    lua_gc(L, LUA_GCCOLLECT);
    env->heap_growth = 0;
    release_all(L, env);
}

void tl_chores_run(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    tl_Loan loan = tl_stack_borrow(L);
    if (env->proxies_until_sample <= 0 && is_host_heap_pressing(L, env) && lua_gc(L, LUA_GCISRUNNING) == 1) {
        tl_chores_collect(L);
    } else {
        release_all(L, env);
    }
    tl_stack_return(L, loan);
}
