#ifndef TL_WEAK_MODE_H
#define TL_WEAK_MODE_H

#include "engine/engine.h"

// Gives the table on top a metatable with that `__mode`.                              [-0, +0, m]
static inline void tl_make_weak(lua_State *L, const char *mode) {
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

#endif
