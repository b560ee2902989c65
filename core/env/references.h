// Lua values that the host holds.
#ifndef TL_REFERENCES_H
#define TL_REFERENCES_H

#include "env/env.h"

void tl_references_open(lua_State *L);

// Sees to it that the next `count` references can be made without failing.
void tl_references_reserve(lua_State *L, int count);

// Holds the value on top. References are made only once nothing can stop the host getting them,
// since it alone releases them.                                                       [-1, +0, m]
tl_Reference tl_reference_new(lua_State *L);

// For one that the host never took.                                                   [-0, +0, -]
void tl_reference_release(lua_State *L, tl_Reference reference);

// Releases what the host has dropped.
void tl_references_drain(lua_State *L);

// Lets go of the value early. The number stays taken until the host drops it.          [-0, +0, -]
void tl_reference_clear(lua_State *L, tl_Reference reference);

// Gives back the room that a peak took, if little of it was needed since the last call, or with
// `forgets_peak` is needed now. Returns whether it did.                               [-0, +0, e]
bool tl_references_shrink(lua_State *L, bool forgets_peak);

TL_INLINE tl_In tl_reference_value(const tl_Env *env, tl_Reference reference) {
    return tl_pinned_at(env->references.values, reference);
}

// Pushes the host object of `type` that calls the function or table at `index`. One value gives
// equal delegates each time, so that it can be removed from an event.                 [-0, +1, e]
void tl_reference_push_bridge(lua_State *L, int index, const tl_Type *type);

#endif
