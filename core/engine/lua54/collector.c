// Pacing the collector. Includes Lua's lapi.c, unmodified, for the luaC_checkGC of values.h.
#define LUA_CORE
#include <lprefix.h>

#include "engine/collector.h"

#include <lapi.c> // NOLINT(bugprone-suspicious-include)

// The logarithm of a step that marks or sweeps some hundreds of objects.
#define SMALL_STEP 7

#define GENTLE_MULTIPLIER 12

// At Lua's own pace a frame that allocates a hundredth of the heap does a whole cycle. This spreads the
// same work over eight times as many frames. A script that has chosen a pace keeps it.
void tl_engine_step_gently(lua_State *L) {
    global_State *global = G(L);
    lu_byte chosen = global->gcstepmul;
    if (getgcparam(chosen) == LUAI_GCMUL) {
        setgcparam(global->gcstepmul, GENTLE_MULTIPLIER);
    }
    luaC_step(L);
    global->gcstepmul = chosen;
}

tl_Collector tl_engine_collector(lua_State *L) {
    const global_State *global = G(L);
    int64_t size = (int64_t)gettotalbytes(global);
    tl_Collector collector = {.growth = size - (int64_t)global->GCestimate, .credit = -global->GCdebt};
    if (global->gcstp & (GCSTPGC | GCSTPCLS)) {
        collector.phase = TL_COLLECTOR_BUSY;
    } else if (global->lastatomic) {
        collector.phase = TL_COLLECTOR_FULL;
    } else if (global->gckind == KGC_GEN) {
        // The last collection allowed for a share of the size that it left.
        int64_t share = (size + collector.credit) / (100 + global->genminormul) * global->genminormul;
        collector.phase = TL_COLLECTOR_YOUNG;
        collector.growth = share - collector.credit;
    } else {
        collector.phase = global->gcstate == GCSpause ? TL_COLLECTOR_RESTING : TL_COLLECTOR_WORKING;
    }
    return collector;
}

void tl_engine_collect_some(lua_State *L) {
    global_State *global = G(L);
    l_mem debt = global->GCdebt;
    lu_byte stopped = global->gcstp;
    lu_byte step_size = global->gcstepsize;
    global->gcstp = 0;
    global->gcstepsize = SMALL_STEP;
    // With no debt, the generational mode would never make a major collection.
    luaE_setdebt(global, 1);
    luaC_step(L);
    global->gcstepsize = step_size;
    global->gcstp = stopped;
    if (!isdecGCmodegen(global) && global->gcstate != GCSpause && debt < global->GCdebt) {
        luaE_setdebt(global, debt);
    }
}
