// Moves the collector's work out of scripts and into a time that the game chooses.
//
// The work starts when it is half due. Lua's own pacing stays in force behind it, so a budget that
// is too small costs smoothness and never memory.
#ifndef TL_BUDGET_H
#define TL_BUDGET_H

#include "env/env.h"

// It may run finalizers.                                                              [-0, +0, e]
void tl_budget_spend(lua_State *L, int64_t nanoseconds);

#endif
