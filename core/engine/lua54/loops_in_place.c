// The steps of a generic `for`, served in place. Includes Lua's lbaselib.c, unmodified, to know its
// iterators.
#include <lbaselib.c> // NOLINT(bugprone-suspicious-include)

#include "binding/iteration.h"
#include "engine/lua54/in_place.h"

// Each of these has the iterator, its state and the control value from `first` on, and leaves a key
// and a value there. At the end only the key matters, which is nil.

TL_INLINE bool step_ipairs(StkId first) {
    if (!ttistable(s2v(first + 1)) || !ttisinteger(s2v(first + 2))) {
        return false;
    }
    const Table *table = hvalue(s2v(first + 1));
    lua_Integer index = intop(+, ivalue(s2v(first + 2)), 1);
    const TValue *value = tl_pinned_at((Table *)table, index);
    if (TL_LIKELY(!isempty(value))) {
        setivalue(s2v(first), index);
        tl_store(s2v(first + 1), tl_make_copy(value));
    } else if (!table->metatable) {
        setnilvalue(s2v(first));
    } else {
        return false;
    }
    return true;
}

// A key that the table lacks raises, as it would in `next`.
TL_INLINE bool step_next(lua_State *L, StkId first) {
    if (!ttistable(s2v(first + 1))) {
        return false;
    }
    Table *table = hvalue(s2v(first + 1));
    tl_store(s2v(first), tl_make_copy(s2v(first + 2)));
    if (!luaH_next(L, table, first)) {
        setnilvalue(s2v(first));
    }
    return true;
}

static bool step_cursor(lua_State *L, StkId first) {
    tl_Env *env = tl_env_of(L);
    CClosure *step = clCvalue(s2v(first));
    const tl_Method *next = pvalue(&step->upvalue[0]);
    tl_Slot frame[TL_QUICK_FRAME];
    if (env->shared->chores || !tl_quick_fill_call(L, env, next, s2v(first + 1), 1, false, frame)) {
        return false;
    }
    ptrdiff_t target = savestack(L, first);
    tl_host_run(L, env, next->id, frame);
    // Even at the end, where an empty struct may have come with a handle that only a proxy releases.
    for (int i = 1; i < next->output_count; i++) {
        const tl_Parameter *output = &next->outputs[i];
        tl_Made value = tl_make(L, env, output->type, output->kind, frame + output->offset);
        tl_store(s2v(restorestack(L, target) + 2 + i - next->output_count), value);
    }
    if (!frame->integer) {
        setnilvalue(s2v(restorestack(L, target)));
    } else if (next->output_count == 2) {
        chgivalue(&step->upvalue[1], ivalue(&step->upvalue[1]) + 1);
        setivalue(s2v(restorestack(L, target)), ivalue(&step->upvalue[1]));
    }
    if (next->allocates) {
        luaC_checkGC(L);
    }
    return true;
}

TL_INLINE bool step_any(lua_State *L, StkId first) {
    const TValue *iterator = s2v(first);
    if (tl_is_light_function(iterator, ipairsaux)) {
        return step_ipairs(first);
    }
    if (tl_is_light_function(iterator, luaB_next)) {
        return step_next(L, first);
    }
    return tl_is_closure(iterator, tl_iteration_step) && step_cursor(L, first);
}

void tl_vm_step_loop(lua_State *L, StkId first, int wanted) {
    if (TL_UNLIKELY(L->hookmask || wanted > 2 || !step_any(L, first))) {
        luaD_call(L, first, wanted);
    }
}
