#include "env/budget.h"

#include <time.h>

#include "engine/collector.h"
#include "env/chores.h"

// A minor collection has fixed costs too, so one is never made more than this much early.
#define MOST_HASTE 16

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void step(lua_State *L) {
    tl_engine_collect_some(L);
    tl_chores_run_if_due(L, tl_env_of(L));
}

static void work_until_spent(lua_State *L, tl_Pacing *pacing, int64_t nanoseconds) {
    int64_t start = now();
    do {
        step(L);
        if (tl_engine_collector(L).phase != TL_COLLECTOR_WORKING) {
            pacing->heap_growth = 0;
            return;
        }
    } while (now() - start < nanoseconds);
}

// A minor collection cannot be divided, so it is made while it is still small enough to fit.
static void collect_young(lua_State *L, tl_Pacing *pacing, tl_Collector collector, int64_t nanoseconds) {
    bool is_worthwhile = collector.growth * MOST_HASTE > collector.growth + collector.credit;
    double expected = (double)collector.growth * pacing->nanoseconds_per_young_byte;
    if (collector.growth > collector.credit ||
        (is_worthwhile && (expected == 0 || 2 * expected > (double)nanoseconds))) {
        int64_t start = now();
        step(L);
        pacing->nanoseconds_per_young_byte = (double)(now() - start) / ((double)collector.growth + 1);
    }
}

void tl_budget_spend(lua_State *L, int64_t nanoseconds) {
    tl_Env *env = tl_env_of(L);
    tl_Collector collector = tl_engine_collector(L);
    bool is_half_due = collector.growth > collector.credit;
    if (collector.phase == TL_COLLECTOR_YOUNG) {
        collect_young(L, &env->pacing, collector, nanoseconds);
    } else if (collector.phase == TL_COLLECTOR_FULL && is_half_due) {
        step(L);
    } else if (collector.phase == TL_COLLECTOR_WORKING ||
               (collector.phase == TL_COLLECTOR_RESTING &&
                (is_half_due || 2 * env->pacing.heap_growth > tl_chores_allowed_growth(env)))) {
        work_until_spent(L, &env->pacing, nanoseconds);
    }
}
