// The functions of `xlua` with which scripts rewrite a struct's methods in Lua.
#ifndef TL_XLUA_STRUCTS_H
#define TL_XLUA_STRUCTS_H

#include <lua.h>

// Adds `structclone` and `genaccessor` to the table on top.                           [-0, +0, m]
void tl_xlua_structs_register(lua_State *L);

#endif
