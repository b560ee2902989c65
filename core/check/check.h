// What `tidelock check` and `tidelock pack` ask of the core. Neither runs a script.
#ifndef TL_CHECK_H
#define TL_CHECK_H

#include "engine/engine.h"

// (source) -> a line "USE HOLDER VALUE LINE TEXT" for each tl_Name, numbered from 1; or nil and the syntax
// error.
int tl_check_names(lua_State *L);

// (wanted, a name per line) -> "; did you mean 'x'?", or "".
int tl_check_spelling(lua_State *L);

#endif
