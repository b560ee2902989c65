#ifndef TL_WEAK_H
#define TL_WEAK_H

#include "engine/weak_mode.h"

// Pushes a table of the registry that does not keep its keys alive.                   [-0, +1, m]
static inline void tl_registry_push_weak(lua_State *L, const char *name) {
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, name)) {
        tl_make_weak(L, "k");
    }
}

#endif
