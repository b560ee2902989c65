// `pairs` over any enumerable.
#ifndef TL_ITERATION_H
#define TL_ITERATION_H

#include "engine/engine.h"

// The __pairs metamethod. A dictionary gives key and value; anything else, index from 0 and item.
int tl_iteration_pairs(lua_State *L);

// The iterator that it gives. Upvalues: the cursor's method Next, and the last index.
int tl_iteration_step(lua_State *L);

#endif
