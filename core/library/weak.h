#ifndef TL_WEAK_H
#define TL_WEAK_H

#include "engine/engine.h"

// Pushes a table of the registry that does not keep its keys alive.                   [-0, +1, m]
static inline void tl_registry_push_weak(lua_State *L, const char *name) {
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, name)) {
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "k");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
}

#endif
