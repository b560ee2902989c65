// The full paths of calls from the host, for an engine to fall back on.
#ifndef TL_ENTRY_H
#define TL_ENTRY_H

#include "env/env.h"

int32_t tl_entry_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame);
int32_t tl_entry_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame);

// Converts the results on top of the running stack.                                   [-0, +0, -]
int32_t tl_entry_finish(tl_Env *env, tl_Reference target, tl_MethodId method, tl_Slot *frame);

#endif
