// The metatables of host values. Each type has its own, so that a script can change one.
#ifndef TL_METATABLE_H
#define TL_METATABLE_H

#include "types/type.h"

void tl_metatables_open(lua_State *L);

// Sets type->metatable. No script runs meanwhile, so a frame may be half read.        [-0, +0, m]
void tl_metatable_create(lua_State *L, tl_Type *type);

// Makes the proxy at `index` show the members of `view` before its own.               [-0, +0, e]
void tl_metatable_cast(lua_State *L, int index, tl_Type *view);

#endif
