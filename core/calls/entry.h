// The full paths of calls from the host, for an engine to fall back on.
#ifndef TL_ENTRY_H
#define TL_ENTRY_H

#include "types/method.h"

// How many tables a shorter way searches for a member.
#define TL_MOST_INHERITANCE 8

// The method, if a call of it may take a shorter way just now. Otherwise NULL.
TL_INLINE const tl_Method *tl_entry_simple_method(const tl_Env *env, tl_MethodId id) {
    const tl_Method *method = tl_method_known(env, id);
    bool is_usual = !env->shared->chores && !env->is_interruptible;
    return TL_LIKELY(is_usual && method && method->output_count <= 1 && !method->is_indirect) ? method : NULL;
}

int32_t tl_entry_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame);
int32_t tl_entry_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame);

// Converts the results on top of the running stack.                                   [-0, +0, -]
int32_t tl_entry_finish(tl_Env *env, tl_Reference target, tl_MethodId method, tl_Slot *frame);

#endif
