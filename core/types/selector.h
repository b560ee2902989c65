// Keys that pick among the methods of one name: 'Scan(int, out int)', 'Take<Unit>', 'Take<int>(int)'.
#ifndef TL_SELECTOR_H
#define TL_SELECTOR_H

#include "types/type.h"

// Pushes the function for `key`. Pushes nothing, and is false, if the type has no method of that
// name; raises if it has, but none that the rest of the key fits.                 [-0, +(0|1), e]
bool tl_selector_push(lua_State *L, tl_Type *type, bool is_static, const char *key);

// The methods of `group` that fit `rest`, which is the part of `key` after the name; or NULL.
const tl_Group *tl_selector_narrow(lua_State *L, const tl_Group *group, const char *key, const char *rest);

#endif
