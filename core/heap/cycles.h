// Collects cycles that run through both heaps, which neither collector can see alone.
//
// What only the host keeps alive in Lua is condensed into a small graph, from references to the
// proxies that they reach. The host mirrors that in managed objects, in place of its own hold on
// those proxies' objects, and its collector then sees the whole picture.
#ifndef TL_CYCLES_H
#define TL_CYCLES_H

#include "env/env.h"

// Returns how many objects Lua has let go of.                                         [-0, +0, e]
int32_t tl_cycles_collect(lua_State *L);

#endif
