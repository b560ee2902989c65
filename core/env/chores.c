#include "env/chores.h"

#include "convert/runs.h"
#include "engine/collector.h"
#include "env/host.h"
#include "env/references.h"
#include "values/proxy.h"

#define MEGABYTE ((int64_t)1 << 20)
#define LEAST_GROWTH (32 * MEGABYTE)
#define LEAST_INTERVAL 8
#define MOST_INTERVAL 256

// A table shrinks to what it needed in this many ticks, so one that fills often stays as it is.
#define TICKS_TO_SHRINK 1024
// Every object has its liveness tested within this many ticks.
#define TICKS_TO_TEST 512
#define LEAST_TESTS 64

int64_t tl_chores_allowed_growth(const tl_Env *env) {
    return LEAST_GROWTH + 4 * (int64_t)env->allocator.used;
}

// A proxy is 40 bytes to Lua's collector, whatever it holds. So watch the managed heap, as proxies
// are made and after its own collections, and collect once it has grown by more than that costs.
static bool is_host_heap_pressing(lua_State *L, tl_Env *env) {
    tl_Pacing *pacing = &env->pacing;
    if (pacing->proxies_until_sample > 0 && !env->shared->host_collected) {
        return false;
    }
    env->shared->host_collected = 0;
    int64_t size = TL_ASK(L, TL_ASK_HEAP_SIZE, {0}).integer;
    int32_t interval = pacing->sample_interval;
    int64_t growth = interval && size > pacing->last_heap_size ? size - pacing->last_heap_size : 0;
    pacing->last_heap_size = size;
    pacing->heap_growth += growth;

    bool is_fast = growth > MEGABYTE || !interval;
    int32_t longer = interval < MOST_INTERVAL ? 2 * interval : MOST_INTERVAL;
    pacing->proxies_until_sample = pacing->sample_interval = is_fast ? LEAST_INTERVAL : longer;
    return pacing->heap_growth > tl_chores_allowed_growth(env);
}

static void release_all(lua_State *L, tl_Env *env) {
    // Sequentially consistent, so that a drop on another thread is either seen or flags again.
    __atomic_store_n(&env->shared->chores, 0, __ATOMIC_SEQ_CST);
    tl_runs_trim(env, TL_KEPT_SPARE_SLOTS);
    tl_references_drain(L);
    tl_proxy_release_dead(L, env);
}

void tl_chores_collect(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    release_all(L, env);
    lua_gc(L, LUA_GCCOLLECT);
    env->pacing.heap_growth = 0;
    release_all(L, env);
}

void tl_chores_run(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    tl_Loan loan = tl_stack_borrow(L);
    if (is_host_heap_pressing(L, env) && lua_gc(L, LUA_GCISRUNNING) == 1) {
        tl_chores_collect(L);
    } else {
        release_all(L, env);
    }
    tl_stack_return(L, loan);
}

// Returns whether the tables that it has replaced are worth a collection.
static bool shrink(lua_State *L, bool forgets_peak) {
    tl_env_of(L)->pacing.ticks = 0;
    tl_proxy_shrink_table(L, forgets_peak);
    bool has_shrunk = tl_references_shrink(L, forgets_peak);
    int64_t garbage = tl_elastic_shrink_all(L, !forgets_peak);
    return has_shrunk || garbage > (int64_t)tl_env_of(L)->allocator.used / 64;
}

void tl_chores_tick(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    tl_Loan loan = tl_stack_borrow(L);
    tl_proxy_detach_destroyed(L, LEAST_TESTS + env->shared->object_capacity / TICKS_TO_TEST);
    tl_chores_run(L);
    if (++env->pacing.ticks >= TICKS_TO_SHRINK) {
        shrink(L, false);
    }
    tl_stack_return(L, loan);
}

void tl_chores_run_on_entry(lua_State *L) {
    lua_Debug caller;
    if (lua_getstack(L, 0, &caller)) {
        tl_chores_run(L);
    } else {
        tl_chores_tick(L);
    }
}

void tl_chores_collect_and_shrink(lua_State *L) {
    tl_proxy_detach_destroyed(L, tl_env_of(L)->shared->object_capacity);
    tl_chores_collect(L);
    if (shrink(L, true)) {
        tl_chores_collect(L);
    }
    tl_engine_fit_strings(L);
}
